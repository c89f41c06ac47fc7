use std::path::Path;

use super::*;
use crate::puzzle::{Goal, Random, Shape};
use crate::solve::optimal::tables::Tiers;
use crate::solve::{Counters, Store};

/// The first shortest solution, by IDA* with the Manhattan distance and no pruning but undoing.
fn plain(board: &Puzzle, homes: &Homes) -> Vec<Direction> {
    fn descend(board: &Puzzle, homes: &Homes, left: usize, path: &mut Vec<Direction>) -> bool {
        let estimate = homes.manhattan(board);
        if estimate == 0 || estimate > left {
            return estimate == 0;
        }
        Direction::ALL.into_iter().any(|way| {
            let Some(next) = board.slide(way).filter(|_| path.last() != Some(&way.opposite()))
            else {
                return false;
            };
            path.push(way);
            descend(&next, homes, left - 1, path) || path.pop().is_none()
        })
    }
    let mut path = Vec::new();
    (0..).find(|&bound| descend(board, homes, bound, &mut path));
    path
}

fn wandered(homes: &Homes, moves: usize, random: &mut Random) -> Puzzle {
    let mut board = homes.board();
    for _ in 0..moves {
        board.slide_in_place(Direction::ALL[random.below(4)]);
    }
    board
}

#[test]
fn every_shape_and_gap_home_gives_the_first_shortest_solution() {
    let (counters, mut random) = (Counters::default(), Random::new(1));
    for (rows, cols) in (2..=8).flat_map(|rows| (2..=16 / rows).map(move |cols| (rows, cols))) {
        let (shape, store) = (Shape::new(rows, cols).unwrap(), Store::default());
        // A file is no folder, so nothing is cached.
        let solver = Solver::new(&store, Path::new("Cargo.toml"), &counters, Some(1));
        for gap_home in 0..shape.cells() {
            let goals = std::iter::repeat_with(|| Homes::gap_last(shape).shuffled(&mut random));
            let goal = { goals }.find(|goal| goal.gap() == gap_home).unwrap();
            let homes = Homes::of_board(&goal);
            for _ in 0..3 {
                let board = wandered(&homes, 90, &mut random);
                let found = shortest(&solver, &board, &homes, &counters.watch(None)).unwrap();
                assert_eq!(found, plain(&board, &homes), "{board}\nto\n{goal}");
            }
        }
    }
}

#[test]
fn pruning_and_threads_change_the_work_but_not_the_moves() {
    let shape = Shape::new(4, 4).unwrap();
    let homes = Goal::Snail.homes(shape).unwrap();
    let orientation = Orientation::new(shape, homes.of(GAP));
    let tables = Tiers::new(orientation.kind).start(Path::new("Cargo.toml")).unwrap();
    let (counters, mut random) = (Counters::default(), Random::new(2));
    let prunings = [Pruning::new(shape, 0), Pruning::new(shape, 3), Pruning::new(shape, 20_000)];
    let solve = |board: &Puzzle, pruning: &Pruning, threads: usize| {
        let (space, watch) =
            (&Space::new(&tables, pruning, &homes, &orientation.symmetries), &counters.watch(None));
        let root = space.root(board);
        let goal = (root.estimate()..).step_by(2).find_map(|bound| {
            let (pass, root) = (Pass { space, bound, watch }, root.within(bound));
            if threads == 1 { pass.alone(root) } else { pass.shared(root, threads, 100) }.unwrap()
        });
        (retrace(space, board, goal.unwrap(), watch).unwrap(), watch.nodes())
    };
    let mut saved = 0;
    for _ in 0..20 {
        let board = wandered(&homes, 250, &mut random);
        let (moves, nodes) = solve(&board, &prunings[1], 1);
        let (pruned_moves, pruned_nodes) = solve(&board, &prunings[2], 1);
        assert_eq!(pruned_moves, moves);
        assert_eq!(solve(&board, &prunings[2], 3).0, moves);
        if nodes < 5000 {
            assert_eq!(solve(&board, &prunings[0], 1).0, moves);
        }
        saved += nodes.saturating_sub(pruned_nodes);
    }
    assert!(saved > 0);
}
