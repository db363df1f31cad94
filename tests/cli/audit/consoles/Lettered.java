import java.util.Arrays;
import java.util.Scanner;

/** Its letters name rows, and it prints arrays of numbers. The bot takes the first free cell. */
public class Lettered {
    public static void main(String[] arguments) {
        int[][] board = new int[3][3];
        Scanner keyboard = new Scanner(System.in);
        for (int cell = 0; cell < 9; cell++) {
            if (board[cell / 3][cell % 3] != 0) continue;
            board[cell / 3][cell % 3] = -1;
            for (int[] row : board) System.out.println(Arrays.toString(row));
            System.out.print("请输入位置：");
            String move = keyboard.next();
            board[move.charAt(0) - 'A'][move.charAt(1) - '1'] = 1;
        }
    }
}
