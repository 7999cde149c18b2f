import com.sun.management.OperatingSystemMXBean;
import java.io.File;
import java.lang.management.ManagementFactory;
import java.util.Scanner;
import robocode.control.*;
import robocode.control.events.*;

/**
 * Runs classic Robocode without a display, as fast as it goes. Each line of input,
 * "ROBOT,ROBOT... WIDTH HEIGHT ROUNDS", plays a battle and is answered by "played TICKS CPU_NANOSECONDS".
 */
public class PeerBench extends BattleAdaptor {
    long ticks;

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
            String names = input.next();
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
            output.println("played " + counter.ticks + " " + (system.getProcessCpuTime() - before));
        }
        System.exit(0);
    }
}
