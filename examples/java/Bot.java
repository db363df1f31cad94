import java.util.Scanner;

/** Lets {@code noughts audit bot --keep-alive -- java Bot} talk to {@link Minimax#bestMove}. */
public class Bot {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        while (in.hasNext()) {
            char[] cells = in.next().replace("/", "").toCharArray();
            int index = Minimax.bestMove(cells, in.next().charAt(0));
            System.out.println("" + "abc".charAt(index % 3) + (index / 3 + 1));
        }
    }
}
