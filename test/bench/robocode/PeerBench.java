import com.sun.management.OperatingSystemMXBean;
import java.io.File;
import java.lang.management.ManagementFactory;
import java.util.Scanner;
import robocode.control.*;
import robocode.control.events.*;

/**
 * Runs classic Robocode without a display, as fast as it goes. Each line of input,
 * "ROBOT,ROBOT... WIDTH HEIGHT ROUNDS", plays a battle and is answered by
 * "played TICKS CPU_NANOSECONDS LOWEST_SCORE".
 */
public class PeerBench extends BattleAdaptor {
    long ticks;
    int lowestScore;

    @Override public void onBattleCompleted(BattleCompletedEvent e) {
        var results = e.getSortedResults();
        lowestScore = results[results.length - 1].getScore();
    }

    @Override public void onTurnEnded(TurnEndedEvent e) { ticks++; }

    @Override public void onBattleError(BattleErrorEvent e) { System.err.println("robocode: " + e.getError()); }

    public static void main(String[] args) {
        // Robocode replaces the standard streams.
        var input = new Scanner(System.in);
        var output = System.out;
        var system = (OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
        RobocodeEngine.setLogMessagesEnabled(false);
        var engine = new RobocodeEngine(new File(args[0]));
        var counter = new PeerBench();
        engine.addBattleListener(counter);
        output.println("version " + engine.getVersion());
        while (input.hasNext()) {
            // A request has a colon between a robot's class and its version.
            String names = input.next().replace(':', ' ');
            RobotSpecification[] robots = engine.getLocalRepository(names);
            if (robots.length != names.split(",").length) {
                System.err.println("robocode: not all of these robots were found: " + names);
                System.exit(1);
            }
            var field = new BattlefieldSpecification(input.nextInt(), input.nextInt());
            var battle = new BattleSpecification(input.nextInt(), field, robots);
            counter.ticks = 0;
            long before = system.getProcessCpuTime();
            engine.runBattle(battle, true);
            long took = system.getProcessCpuTime() - before;
            output.println("played " + counter.ticks + " " + took + " " + counter.lowestScore);
        }
        System.exit(0);
    }
}
