//! Prints the length of slidy's shortest solution for each 4x4 board on standard input.

use std::error::Error;

use slidy::puzzle::puzzle::Puzzle;
use slidy::solver::size4x4::stm::solver::Solver;
use slidy::solver::solver::Solver as _;

fn main() -> Result<(), Box<dyn Error>> {
    let solver = Solver::new();
    for line in std::io::stdin().lines() {
        let puzzle: Puzzle = line?.parse()?;
        println!("{}", solver.solve(&puzzle)?.len_stm::<u64>());
    }
    Ok(())
}
