use std::collections::{BTreeMap, VecDeque};
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::beam::Aim;
use super::conflicts::Conflicts;
use super::scene::Scene;
use super::whole::Whole;
use super::*;
use crate::puzzle::{Goal, Homes, Random, Shape, Tile};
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

/// A random walk that never turns straight back.
fn walk(from: &Puzzle, length: usize, random: &mut Random) -> (Puzzle, Vec<Direction>) {
    let (mut board, mut moves) = (from.clone(), Vec::new());
    while moves.len() < length {
        let way = Direction::ALL[random.below(4)];
        if moves.last() != Some(&way.opposite()) && board.slide_in_place(way).is_some() {
            moves.push(way);
        }
    }
    (board, moves)
}

/// `goal` with the tiles of three cells rotated, which keeps it solvable.
fn rotated(goal: &Puzzle, [a, b, c]: [usize; 3]) -> Puzzle {
    let mut tiles: Vec<Tile> = goal.grid().to_vec();
    tiles.swap(a, b);
    tiles.swap(b, c);
    Puzzle::from_permutation(goal.shape(), &tiles)
}

/// The lengths of the quick solution and of the one that `nodes` make of it, both replayed.
fn lengths(start: &Puzzle, goal: &Puzzle, nodes: usize) -> [usize; 2] {
    let progress = Progress::default();
    let watch = progress.watch(None);
    let first = quick(start, goal, &watch).unwrap();
    let second = short::improve(&Board::new(start, goal), first.clone(), nodes, &watch);
    [first, second].map(|moves| {
        assert_solves(start, goal, &moves);
        moves.len()
    })
}

/// Every board within `most` moves of `goal`, with its distance.
fn distances(goal: &Puzzle, most: usize) -> BTreeMap<Puzzle, usize> {
    let mut found = BTreeMap::from([(goal.clone(), 0)]);
    let mut queue = VecDeque::from([(goal.clone(), 0)]);
    while let Some((board, distance)) = queue.pop_front() {
        for next in board.neighbors() {
            if distance < most && !found.contains_key(&next) {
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
            let distances = distances(&goal, usize::MAX);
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
fn shortest_agrees_with_breadth_first_search_far_from_the_edges() {
    let (progress, mut random) = (Progress::default(), Random::new(4));
    let goal = Goal::Snail.homes(shape(9, 9)).unwrap().board();
    for (start, distance) in distances(&goal, 9).iter().filter(|_| random.below(20) == 0) {
        let moves = shortest(start, &goal, None, &progress.watch(None)).unwrap().unwrap();
        assert_solves(start, &goal, &moves);
        assert_eq!(moves.len(), *distance);
    }
}

#[test]
fn the_running_estimate_is_linear_conflict() {
    let mut random = Random::new(5);
    // Lines of more than 64 cells are counted in another way.
    for (rows, cols) in [(2, 2), (5, 5), (3, 64), (65, 2), (2, 90)] {
        for goal in goals(shape(rows, cols), &mut random) {
            let homes = Homes::of_board(&goal);
            let mut puzzle = homes.shuffled(&mut random);
            let mut board = Conflicts::new(&Board::new(&puzzle, &goal));
            let mut estimate = board.estimate;
            for way in walk(&puzzle, 300, &mut random).1 {
                let is_offered = board.moves(false) >> way as u8 & 1 == 1;
                let (loss, _) = board.slide(way);
                puzzle.slide_in_place(way);
                estimate += loss - 1;
                assert_eq!(estimate as usize, homes.linear_conflict(&puzzle));
                assert!(is_offered || loss > 0);
            }
        }
    }
}

#[test]
fn the_budget_proves_near_boards_and_is_spared_on_far_ones() {
    let (progress, mut random) = (Progress::default(), Random::new(6));
    for (rows, cols, length) in [(5, 5, 50), (7, 4, 44), (200, 200, 30), (2, 1000, 30)] {
        let homes = Homes::gap_last(shape(rows, cols));
        let (goal, budget) = (homes.board(), Some(PROOF_BUDGET));
        let (near, watch) = (walk(&goal, length, &mut random).0, progress.watch(None));
        let moves = shortest(&near, &goal, budget, &watch).unwrap().unwrap();
        assert_solves(&near, &goal, &moves);
        assert!(moves.len() <= length && moves.len() == watch.lower_bound());

        let (far, watch) = (homes.shuffled(&mut random), progress.watch(None));
        assert_eq!(shortest(&far, &goal, budget, &watch), Ok(None));
        assert!(watch.nodes() < PROOF_BUDGET / 20);
        assert!(watch.lower_bound() >= homes.linear_conflict(&far));
    }
}

#[test]
fn a_guess_depends_on_the_board_and_not_on_the_way_to_it() {
    // Otherwise a beam could gain for ever by going in circles.
    let (progress, mut random) = (Progress::default(), Random::new(7));
    for (rows, cols) in [(3, 2), (5, 5), (20, 3), (18, 17)] {
        let goal = Goal::Snail.homes(shape(rows, cols)).unwrap().board();
        let (start, out) = walk(&goal, 2000, &mut random);
        let back = quick(&start, &goal, &progress.watch(None)).unwrap();
        let mut scene = Scene::new(&Board::new(&goal, &goal));
        let aim = Whole::new(&scene.board);
        let (mut sum, mut note) = (0, aim.note(&scene.board));
        for way in out.into_iter().chain(back) {
            let (change, after) = aim.judge(&mut scene, note, way).unwrap();
            scene.slide_all(&[way]);
            (sum, note) = (sum + change, after);
            assert_eq!(note, aim.note(&scene.board));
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
    let (progress, homes) = (Progress::default(), Homes::gap_last(shape(6, 6)));
    let (start, goal) = (homes.shuffled(&mut Random::new(10)), homes.board());
    let late = progress.watch(Some(Duration::ZERO));
    let first = quick(&start, &goal, &late).unwrap();
    assert_eq!(improve(&start, &goal, first.clone(), &late), first);
    assert_eq!(shortest(&start, &goal, None, &late), Err(Stopped));
}

#[test]
fn a_solution_that_meets_the_lower_bound_takes_no_work() {
    let (progress, goal) = (Progress::default(), Puzzle::solved(shape(6, 6)));
    let (start, watch) = (walk(&goal, 60, &mut Random::new(11)).0, progress.watch(None));
    let first = quick(&start, &goal, &watch).unwrap();
    watch.prove(first.len());
    assert_eq!(improve(&start, &goal, first.clone(), &watch), first);
    assert_eq!(watch.nodes(), 0);
}
