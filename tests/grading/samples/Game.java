package fifteen;

import java.io.File;
import java.util.Scanner;

public class Game {
    static String ask(String prompt) {
        System.out.print(prompt);
        return new Scanner(System.in).nextLine().trim();
    }

    static char choose(String prompt, String letters) {
        String answer = ask(prompt).toUpperCase();
        return answer.length() == 1 && letters.contains(answer) ? answer.charAt(0) : choose(prompt, letters);
    }

    static boolean show(int[] tiles) {
        boolean solved = true;
        for (int cell = 0; cell < 16; cell++) {
            System.out.print(cell % 4 == 0 ? "\n+---+---+---+---+\n|" : "");
            System.out.print(tiles[cell] == 0 ? "   |" : (tiles[cell] < 10 ? "  " : " ") + tiles[cell] + "|");
            solved &= tiles[cell] == (cell + 1) % 16;
        }
        System.out.println("\n+---+---+---+---+");
        return solved;
    }

    public static void main(String[] args) throws Exception {
        do {
            File file = new File(ask("Which file? "));
            while (!file.isFile()) {
                file = new File(ask("Try another: "));
            }
            Scanner numbers = new Scanner(file);
            int[] tiles = new int[16];
            int gap = 0;
            for (int cell = 0; cell < 16; cell++) {
                tiles[cell] = Integer.parseInt(numbers.next());
                gap = tiles[cell] == 0 ? cell : gap;
            }
            show(tiles);
            do {
                char way = choose("> ", "LRUDQ");
                if (way == 'Q') {
                    System.exit(1);
                }
                int from = gap + new int[] {1, -1, 4, -4}["LRUD".indexOf(way)];
                if (from >= 0 && from < 16 && (from / 4 == gap / 4 || from % 4 == gap % 4)) {
                    tiles[gap] = tiles[from];
                    tiles[from] = 0;
                    gap = from;
                }
            } while (!show(tiles));
        } while (choose("Solved. Another? ", "YN") == 'Y');
    }
}
