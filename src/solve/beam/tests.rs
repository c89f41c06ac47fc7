use std::time::Duration;

use super::lines::LinedBoard;
use super::*;
use crate::puzzle::{Goal, Homes, Puzzle, Random, Tile};
use crate::solve::Counters;
use crate::solve::constructive::quick;
use crate::solve::testing::{assert_solves, goals, shape, walk};

/// `goal` with the tiles of three cells rotated, which keeps it solvable.
fn rotated(goal: &Puzzle, [a, b, c]: [usize; 3]) -> Puzzle {
    let mut tiles: Vec<Tile> = goal.grid().to_vec();
    tiles.swap(a, b);
    tiles.swap(b, c);
    Puzzle::from_permutation(goal.shape(), &tiles)
}

/// The lengths of the quick solution and of the one that `nodes` make of it, both replayed.
fn lengths(start: &Puzzle, goal: &Puzzle, nodes: usize) -> [usize; 2] {
    let counters = Counters::default();
    let watch = counters.watch(None);
    let first = quick(start, goal, &watch).unwrap();
    let second = improve(&Board::new(start, goal), first.clone(), nodes, &watch);
    [first, second].map(|moves| {
        assert_solves(start, goal, &moves);
        moves.len()
    })
}

#[test]
fn a_score_depends_on_the_board_and_not_on_the_way_to_it() {
    // Otherwise a beam could gain for ever by going in circles.
    let (counters, mut random) = (Counters::default(), Random::new(7));
    for (rows, cols) in [(3, 2), (5, 5), (20, 3), (18, 17)] {
        let goal = Goal::Snail.homes(shape(rows, cols)).unwrap().board();
        let (start, out) = walk(&goal, 2000, &mut random);
        let back = quick(&start, &goal, &counters.watch(None)).unwrap();
        let mut lined = LinedBoard::new(&Board::new(&goal, &goal));
        let aim = WholeBoard::new(&lined.board);
        let (mut sum, mut note) = (0, aim.note(&lined.board));
        for way in out.into_iter().chain(back) {
            let (change, after) = aim.judge(&mut lined, note, way).unwrap();
            lined.slide_all(&[way]);
            (sum, note) = (sum + change, after);
            assert_eq!(note, aim.note(&lined.board));
        }
        assert_eq!(sum, 0);
    }
}

#[test]
fn beams_solve_every_shape_and_goal_with_any_number_of_nodes() {
    let mut random = Random::new(8);
    let small = (2..7).flat_map(|rows| (2..7).map(move |cols| (rows, cols)));
    for (rows, cols) in small.chain([(2, 25), (25, 3), (14, 15)]) {
        for goal in goals(shape(rows, cols), &mut random) {
            for nodes in [300, 8000, 30_000] {
                let start = Homes::of_board(&goal).shuffled(&mut random);
                let [first, second] = lengths(&start, &goal, nodes);
                assert!(second <= first);
            }
        }
    }
}

#[test]
fn beams_save_a_quarter_of_the_moves_and_more() {
    let mut random = Random::new(9);
    for (rows, cols) in [(5, 5), (8, 8), (16, 16), (2, 30), (20, 4)] {
        let homes = Goal::Snail.homes(shape(rows, cols)).unwrap();
        let [first, second] = lengths(&homes.shuffled(&mut random), &homes.board(), 400_000);
        assert!(4 * second < 3 * first, "{rows}x{cols}: {second} moves against {first}");
    }
}

#[test]
fn a_few_stray_tiles_cost_little_more_than_the_way_there_and_back() {
    let goal = Puzzle::solved(shape(60, 60));
    let [first, second] = lengths(&rotated(&goal, [61, 62, 122]), &goal, 100_000);
    let trip = 2 * goal.shape().steps(122, goal.gap());
    assert!(first <= trip + 60 && second <= trip + 20, "{first} and {second} against {trip}");
}

#[test]
fn a_stopped_search_keeps_what_it_had() {
    let (counters, homes) = (Counters::default(), Homes::gap_last(shape(6, 6)));
    let (start, goal) = (homes.shuffled(&mut Random::new(10)), homes.board());
    let late = counters.watch(Some(Duration::ZERO));
    let first = quick(&start, &goal, &late).unwrap();
    assert_eq!(improve(&Board::new(&start, &goal), first.clone(), BUDGET, &late), first);
}

#[test]
fn a_solution_that_meets_the_lower_bound_takes_no_work() {
    let (counters, goal) = (Counters::default(), Puzzle::solved(shape(6, 6)));
    let (start, watch) = (walk(&goal, 60, &mut Random::new(11)).0, counters.watch(None));
    let first = quick(&start, &goal, &watch).unwrap();
    watch.prove(first.len());
    assert_eq!(improve(&Board::new(&start, &goal), first.clone(), BUDGET, &watch), first);
    assert_eq!(watch.nodes(), 0);
}
