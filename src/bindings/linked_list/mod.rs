//! `LinkedList`. Its methods stand apart, since they make cursors, and a cursor holds its list.

mod methods;

use std::thread::ThreadId;

use pyo3::prelude::*;

use crate::linked::LinkedList;

/// A mutable doubly linked list of any objects. It is also named LL.
#[pyclass(name = "LinkedList", module = "slidegrid", generic, weakref)]
pub struct PyLinkedList {
    pub list: LinkedList<Py<PyAny>>,
    /// The threads that are inside this list's `repr`, so that a list within itself ends.
    printing: Vec<ThreadId>,
}
