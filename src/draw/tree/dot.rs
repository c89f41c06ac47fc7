//! A search tree in Graphviz's language.

use super::top::TopLevels;
use crate::draw::palette::MOVED;
use crate::search::Trace;

/// The tree, with each node's number, board and costs, and the solution's path in bold.
pub fn tree_dot(trace: &Trace) -> String {
    let (top, mut walker) = (TopLevels::new(trace), trace.walker());
    let title = [vec![top.heading()], top.omissions(&top.nodes)].concat().join("\\n");
    let mut dot = format!(
        "digraph search {{\n  graph [label=\"{title}\", labelloc=t, ordering=out];\n  \
         node [shape=box, fontname=Courier];\n"
    );
    let bold = |node| match top.is_on_path(node) {
        true => format!(", color=\"{}\", penwidth=3", MOVED.edge),
        false => String::new(),
    };
    for &node in &top.nodes {
        let board = walker.visit(&trace.nodes, node);
        let board = match board.shape().cells() {
            ..=100 => board.to_string().replace('\n', "\\l") + "\\l",
            _ => board.one_line() + "\\n",
        };
        let (number, style) = match top.number(node) {
            Some(number) => (format!("#{number}\\n"), ""),
            None => (String::new(), if top.is_on_path(node) { "" } else { ", style=dashed" }),
        };
        dot += &format!(
            "  n{node} [label=\"{number}{board}{}\"{style}{}];\n",
            top.costs(node),
            bold(node)
        );
    }
    for &node in &top.nodes {
        for &child in top.children(node).iter().filter(|&n| top.nodes.binary_search(n).is_ok()) {
            let letter = top.letter(child);
            dot += &format!("  n{node} -> n{child} [label=\"{letter}\"{}];\n", bold(child));
        }
    }
    dot + "}\n"
}
