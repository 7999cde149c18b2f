import robocode.Robot;

/** Aims 50 shots in answer to each tick, and shows the sum of their angles. */
public class Aimer extends Robot {
    @Override public void run() {
        Neighbours.learn();
        while (true) {
            doNothing();
            double sum = 0;
            for (int shot = 0; shot < 50; shot++) sum += Neighbours.aim();
            setDebugProperty("sum", Double.toString(sum));
        }
    }
}
