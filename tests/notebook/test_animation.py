"""The animated SVG, as a browser plays it."""

from slidegrid import Puzzle, solve


def test_an_animation_passes_through_every_board(browser):
    solution = solve(Puzzle.shuffled(3, seed=3))
    page = browser.new_page()
    page.set_content(solution.to_svg(animated=True))
    states = page.locator("svg").evaluate(
        """svg => {
            svg.pauseAnimations();
            const shown = node =>
                node === svg || (getComputedStyle(node).opacity === "1" && shown(node.parentNode));
            const states = [];
            const seconds = svg.querySelector("animate").getSimpleDuration();
            for (let time = 0; time < seconds; time += 0.05) {
                svg.setCurrentTime(time);
                const digits = [...svg.querySelectorAll("text")]
                    .filter(text => /^\\d+$/.test(text.textContent) && shown(text));
                const isTile = text => text.previousSibling?.tagName === "rect";
                const counter = digits.filter(text => !isTile(text)).map(text => text.textContent);
                const made = Number(counter.reverse().join(""));
                (states[made] ??= []).push(digits.filter(isTile).map(text => {
                    const well = svg.querySelector("g g").getCTM();
                    const {e, f} = well.inverse().multiply(text.getCTM());
                    const ticked = Boolean(text.nextSibling);
                    return [Number(text.textContent), Math.round(e), Math.round(f), ticked];
                }));
            }
            // A move is counted just before it ends, so its third sample is at rest.
            return states.map(samples => samples[2]);
        }"""
    )
    page.close()
    for board, state in zip(solution.boards(), states, strict=True):
        drawn = {((y - 4) / 64, (x - 4) / 64): (tile, home) for tile, x, y, home in state}
        cells = [divmod(cell, 3) for cell in range(9) if board.tiles[cell]]
        assert drawn == {cell: (board[cell], board[cell] == Puzzle(3)[cell]) for cell in cells}
