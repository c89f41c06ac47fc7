"""The widgets and pictures as a user meets them. Every wait is for a condition."""

import re

import pytest
from playwright.sync_api import expect

from slidegrid import Puzzle, solve

ARROWS = {"L": "ArrowLeft", "R": "ArrowRight", "U": "ArrowUp", "D": "ArrowDown"}


def tile(widget, number):
    return widget.get_by_role("button", name=f"Tile {number},")


def control(widget, name):
    return widget.get_by_role("button", name=name, exact=True)


def board_of(widget):
    return widget.get_by_role("application")


def expect_count(widget, text):
    expect(widget.locator(".slidegrid-count")).to_have_text(text)


def expect_remark(widget, text):
    expect(widget.locator(".slidegrid-remark")).to_contain_text(text)


def seen(widget):
    """The tiles in the order in which they are on the screen, once all are still."""
    return board_of(widget).evaluate(
        """async board => {
            await Promise.allSettled(board.getAnimations({subtree: true}).map(a => a.finished));
            const cells = [...board.children].map(node => [node.getBoundingClientRect(), node]);
            cells.sort(([a], [b]) => Math.round(a.y - b.y) || a.x - b.x);
            return cells.map(([, node]) => Number(node.textContent));
        }"""
    )


def press(lab, *keys):
    for key in keys:
        lab.page.keyboard.press(key)


def test_a_game_is_won_by_clicks(lab):
    start = Puzzle(3, 4).apply("RDRDLU")
    widget = lab.widget(f"game = play({start!r}); game")
    assert seen(widget) == list(start)
    tile(widget, 9).click()
    expect_remark(widget, "Tile 9 is not beside the gap")
    solution = solve(start)
    for made, number in enumerate(solution, 1):
        tile(widget, number).click()
        expect_count(widget, re.compile(f"^{made} move"))
    expect_remark(widget, "You win! Solved in 6 moves.")
    assert seen(widget) == list(Puzzle(3, 4))
    assert lab.value("game.puzzle.is_solved(), game.moves") == (True, solution.moves)


def test_a_game_is_won_by_keys_alone(lab):
    start = Puzzle.shuffled(3, seed=5, goal="snail")
    solution = solve(start, goal="snail")
    widget = lab.widget(f"game = play({start!r}, goal='snail'); game")
    lab.cells.last.focus()
    for _ in range(20):
        if board_of(widget).evaluate("board => board === document.activeElement"):
            break
        press(lab, "Tab")
    expect(board_of(widget)).to_be_focused()
    press(lab, *(ARROWS[letter] for letter in solution.directions()))
    expect(widget.get_by_role("status")).to_contain_text("You win!")
    assert lab.value("game.moves") == solution.moves

    press(lab, "z")
    expect_count(widget, f"{len(solution) - 1} moves")
    expect(widget).not_to_contain_text("You win!")
    press(lab, "Tab", "Tab", "Enter")
    expect_count(widget, "0 moves")
    assert seen(widget) == list(start)
    press(lab, "Escape")
    expect(widget.locator(":focus")).to_have_count(0)


def test_fast_typing_loses_no_move_even_while_the_kernel_is_busy(lab, tmp_path):
    widget = lab.widget("game = play(Puzzle(4)); game")
    board_of(widget).focus()
    letters, signal = "RRRDDDLLLUUU" * 8 + "RD", tmp_path / "typed"
    wait = f"import os, time\nwhile not os.path.exists({str(signal)!r}): time.sleep(0.01)"
    lab.page.evaluate(
        f"code => void {lab.PANEL}.sessionContext.session.kernel.requestExecute({{code}})", wait
    )
    board_of(widget).evaluate(
        """(board, keys) => keys.forEach(key =>
            board.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true})))""",
        [ARROWS[letter] for letter in letters],
    )
    signal.touch()
    expect_count(widget, "98 moves")
    expected = list(Puzzle(4).apply(letters))
    assert seen(widget) == expected == lab.value("list(game.puzzle)")


def test_keys_reach_neither_the_notebook_nor_another_widget(lab):
    first = lab.widget("first = play(Puzzle(3)); first")
    second = lab.widget("second = play(Puzzle(3)); second")
    tile(first, 8).click()
    notebook = f"""() => {{
        const notebook = {lab.PANEL}.content;
        return [notebook.activeCellIndex, notebook.widgets.map(cell => cell.model.type)];
    }}"""
    before = lab.page.evaluate(notebook)
    # In a notebook these add, cut, delete and convert cells, and go to the next.
    press(lab, "a", "b", "x", "d", "d", "m", "ArrowDown", "ArrowDown")
    expect_count(first, "3 moves")
    assert lab.page.evaluate(notebook) == before
    tile(second, 6).click()
    press(lab, "ArrowRight")
    expect_count(second, "2 moves")
    assert lab.value("first.moves, second.moves") == ((8, 5, 2), (6, 5))


def test_hints_and_shuffle(lab):
    widget = lab.widget("game = play(Puzzle(2, 3).apply('RRD')); game")
    for made, remark in enumerate(["Slide 1 up. 3 moves", "Slide 4 left.", "Slide 5 left."], 1):
        control(widget, "Hint").click()
        expect_remark(widget, remark)
        widget.locator(".slidegrid-hint").click()
        expect_count(widget, re.compile(f"^{made} move"))
    expect_remark(widget, "You win!")
    control(widget, "Shuffle").click()
    expect_count(widget, "0 moves")
    assert seen(widget) == lab.value("list(game.start)") != list(Puzzle(2, 3))


def test_every_view_of_a_widget_follows_the_player_and_python(lab):
    views = [lab.widget("game = play(Puzzle(3)); game"), lab.widget("game")]
    tile(views[1], 8).click()
    for view in views:
        expect_count(view, "1 move")
    lab.run("game.puzzle = Puzzle.shuffled(2, 5, seed=1)")
    for view in views:
        expect_count(view, "0 moves")
        assert seen(view) == list(Puzzle.shuffled(2, 5, seed=1))


def test_a_huge_board_is_seen_around_its_gap(lab):
    widget = lab.widget("play(Puzzle(1000))")
    board_of(widget).focus()
    press(lab, *["ArrowDown"] * 20)
    expect_count(widget, "20 moves")
    expect(widget.get_by_label("Gap, row 979, column 999")).to_be_visible()
    board, top = Puzzle(1000).apply("D20"), 973
    expect(widget).to_contain_text(f"Rows {top}")
    assert seen(widget) == [board[r, c] for r in range(top, top + 12) for c in range(988, 1000)]


def test_cells_are_labelled_in_reading_order(lab):
    widget = lab.widget("play(Puzzle(2))")
    tile(widget, 2).click()
    expect(widget.get_by_role("status")).to_have_text("1 move, last tile 2.")
    assert board_of(widget).evaluate("board => [...board.children].map(n => n.ariaLabel)") == [
        "Tile 1, row 0, column 0, home, can move right",
        "Gap, row 0, column 1",
        "Tile 3, row 1, column 0, home",
        "Tile 2, row 1, column 1, can move up",
    ]


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_tiles_glide_unless_motion_is_reduced(lab, motion):
    lab.page.emulate_media(reduced_motion=motion)
    widget = lab.widget("play(Puzzle(3).apply('R'))")
    # An observer runs straight after the redraw, however slow the machine is.
    glide, everything = tile(widget, 8).evaluate(
        """tile => new Promise(resolve => {
            const board = tile.parentElement;
            const count = () => [tile.getAnimations(), board.getAnimations({subtree: true})];
            new MutationObserver(() => resolve(count().map(found => found.length)))
                .observe(board, {childList: true});
            tile.click();
        })"""
    )
    assert (glide, everything > 0) == ((0, False) if motion == "reduce" else (1, True))


def test_a_replay_steps_plays_and_pauses(lab):
    start = Puzzle.shuffled(3, seed=2)
    boards = [list(board) for board in solve(start).boards()]
    last = len(boards) - 1
    widget = lab.widget(f"film = replay(solve({start!r})); film")

    def expect_step(step):
        expect_count(widget, f"Move {step} of {last}")
        assert seen(widget) == boards[step]
        assert lab.value("film.step, list(film.puzzle)") == (step, boards[step])

    control(widget, "Next move").click()
    press(lab, *["ArrowRight"] * 5)
    expect_step(6)
    control(widget, "Previous move").click()
    expect_step(5)
    lab.run(f"film.step = {last - 2}")
    expect_step(last - 2)
    control(widget, "Play").click()
    expect_step(last)
    expect(control(widget, "Play")).to_be_visible()
    board_of(widget).focus()
    press(lab, "Home")
    expect_step(0)


def test_a_replay_of_a_million_moves_is_shared_by_its_views(lab):
    letters = "'RRRDDDLLLUUU' * 100_000"
    widget = lab.widget(f"film = replay(Solution._restore(Puzzle(4), {letters}, 0, 0, 0)); film")
    other = lab.widget("film")
    widget.get_by_role("slider").fill("654321")
    expect_count(other, "Move 654,321 of 1,200,000")
    assert seen(other) == list(Puzzle(4).apply(("RRRDDDLLLUUU" * 100_000)[:654_321]))

    widget.get_by_role("combobox").select_option("10")
    control(widget, "Play").click()
    expect(other.locator(".slidegrid-count")).not_to_contain_text("654,321")
    control(other, "Pause").click()
    expect(control(widget, "Play")).to_be_visible()
    step = int(other.get_by_role("slider").input_value())
    expect_count(widget, f"Move {step:,} of 1,200,000")
    assert lab.value("film.step") == step > 654_321


def test_a_replay_of_no_moves_stays_at_the_goal(lab):
    widget = lab.widget("replay(solve(Puzzle(3)))")
    for name in ("Next move", "Previous move", "Play"):
        control(widget, name).click()
    expect(control(widget, "Play")).to_be_visible()
    expect_count(widget, "Move 0 of 0")


def test_values_draw_themselves(lab):
    values = "Puzzle(3), Grid2D([1], 2), LL('<&'), LinkedBoard(Puzzle(2)), solve(Puzzle(2).move(3))"
    pictures = lab.run(f"display({values})").locator(".jp-RenderedSVG img")
    expect(pictures).to_have_count(5)
    # Decoding fails on a picture that the browser cannot read.
    widths = "all => Promise.all(all.map(img => img.decode().then(() => img.naturalWidth)))"
    assert min(pictures.evaluate_all(widths)) > 100
