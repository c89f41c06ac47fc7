use std::collections::{HashMap, VecDeque};
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::*;
use crate::puzzle::{Goal, Homes, Random, Shape};
use crate::solve::Progress;

fn shape(rows: usize, cols: usize) -> Shape {
    Shape::new(rows, cols).unwrap()
}

/// The named goals and a random one.
fn goals(shape: Shape, random: &mut Random) -> Vec<Puzzle> {
    let named = Goal::NAMED.map(|(_, goal)| goal.homes(shape).unwrap().board());
    named.into_iter().chain([Homes::gap_last(shape).shuffled(random)]).collect()
}

fn assert_solves(start: &Puzzle, goal: &Puzzle, moves: &[Direction]) {
    assert!(start.after_all(moves).as_ref() == Some(goal), "not solved:\n{start}");
    assert!(moves.windows(2).all(|pair| pair[0] != pair[1].opposite()), "moves cancel:\n{start}");
}

/// Every board that can reach `goal`, with its distance.
fn distances(goal: &Puzzle) -> HashMap<Puzzle, usize> {
    let mut found = HashMap::from([(goal.clone(), 0)]);
    let mut queue = VecDeque::from([(goal.clone(), 0)]);
    while let Some((board, distance)) = queue.pop_front() {
        for next in board.neighbors() {
            if !found.contains_key(&next) {
                found.insert(next.clone(), distance + 1);
                queue.push_back((next, distance + 1));
            }
        }
    }
    found
}

#[test]
fn quick_solves_every_shape_and_goal() {
    let (progress, mut random) = (Progress::default(), Random::new(1));
    let small = (2..10).flat_map(|rows| (2..10).map(move |cols| (rows, cols, 30)));
    for (rows, cols, count) in small.chain([(2, 300, 1), (300, 3, 1), (40, 50, 1)]) {
        for goal in goals(shape(rows, cols), &mut random) {
            for _ in 0..count {
                let start = Homes::of_board(&goal).shuffled(&mut random);
                assert_solves(&start, &goal, &quick(&start, &goal, &progress.watch(None)).unwrap());
            }
            assert_eq!(quick(&goal, &goal, &progress.watch(None)), Ok(vec![]));
        }
    }
}

#[test]
fn quick_stops_for_cancelling_but_not_for_a_timeout() {
    let (progress, homes) = (Progress::default(), Homes::gap_last(shape(9, 9)));
    let (start, watch) =
        (homes.shuffled(&mut Random::new(2)), progress.watch(Some(Duration::ZERO)));
    assert!(quick(&start, &homes.board(), &watch).is_ok());
    progress.cancelled.store(true, Relaxed);
    assert_eq!(quick(&start, &homes.board(), &watch), Err(Stopped));
}

#[test]
fn shortest_agrees_with_breadth_first_search() {
    let (progress, mut random) = (Progress::default(), Random::new(3));
    for (rows, cols) in [(2, 2), (2, 3), (4, 2), (3, 3)] {
        for goal in goals(shape(rows, cols), &mut random) {
            let distances = distances(&goal);
            for _ in 0..50 {
                let (start, watch) =
                    (Homes::of_board(&goal).shuffled(&mut random), progress.watch(None));
                let moves = shortest(&start, &goal, None, &watch).unwrap().unwrap();
                assert_solves(&start, &goal, &moves);
                assert_eq!([moves.len(), watch.lower_bound()], [distances[&start]; 2]);
            }
        }
    }
}

#[test]
fn improve_beats_quick() {
    let (progress, mut random) = (Progress::default(), Random::new(4));
    for (rows, cols) in [(5, 5), (3, 8)] {
        let goal = Goal::Snail.homes(shape(rows, cols)).unwrap().board();
        let (start, watch) = (Homes::of_board(&goal).shuffled(&mut random), progress.watch(None));
        let first = quick(&start, &goal, &watch).unwrap();
        let moves = improve(&start, &goal, first.clone(), &watch);
        assert_solves(&start, &goal, &moves);
        assert!(moves.len() < first.len());
    }
}
