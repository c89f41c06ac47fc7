class Node:
    def __init__(self, item, prev, next):
        self.item, self.prev, self.next = item, prev, next


class Cursor:
    def __init__(self, node=None):
        self.node = node

    @property
    def item(self):
        return self.node.item

    def advance(self):
        self.node = self.node.next
        return self

    def retreat(self):
        self.node = self.node.prev
        return self

    def __bool__(self):
        return self.node is not None

    def __eq__(self, other):
        return self.node is other.node


class LinkedList:
    def __init__(self):
        self.head = self.tail = None

    def join(self, left, right):
        setattr(left or self, "next" if left else "head", right)
        setattr(right or self, "prev" if right else "tail", left)

    def insert(self, item, left, right):
        node = Node(item, left, right)
        self.join(left, node)
        self.join(node, right)

    def head_insert(self, item):
        self.insert(item, None, self.head)

    def tail_insert(self, item):
        self.insert(item, self.tail, None)

    def head_remove(self):
        self.join(None, self.head.next)

    def tail_remove(self):
        self.join(self.tail.prev, None)

    def remove_node(self, cursor):
        self.join(cursor.node.prev, cursor.node.next)

    def update(self, cursor, item):
        cursor.node.item = item

    def is_empty(self):
        return self.head is None

    def begin(self):
        return Cursor(self.head)

    def end(self):
        return Cursor(self.tail)

    def extend(self, node):
        while node:
            self.insert(node.item, self.tail, None)
            node = node.next
        return self

    def copy(self):
        return LinkedList().extend(self.head)

    def assign(self, other):
        if other is not self:
            self.head = self.tail = None
            self.extend(other.head)
        return self
