package probe;

import robocode.AdvancedRobot;
import robocode.Condition;
import robocode.CustomEvent;

/** Keeps more conditions than are listed at once. Most are false, and a few hold, act or remove another. */
public class Waves extends AdvancedRobot {
    private final Wave[] waves = new Wave[150];
    private int tests;
    private boolean inOrder = true;

    class Wave extends Condition {
        final int number;

        Wave(int number) {
            super("wave " + number, 50);
            this.number = number;
        }

        @Override
        public boolean test() {
            inOrder &= number == tests++;
            if (number == 10) {
                removeCustomEvent(waves[149]);
            } else if (number == 20) {
                setTurnLeft(5);
                inOrder &= getTurnRemaining() == -5;
            } else if (number == 140) {
                priority = 60;
            }
            return number == 3 || number == 100 || number == 140;
        }
    }

    @Override
    public void run() {
        for (int i = 0; i < waves.length; i++) {
            waves[i] = new Wave(i);
            addCustomEvent(waves[i]);
        }
        for (int turn = 0; turn < 2; turn++) {
            tests = 0;
            execute();
            out.println(tests + " tests, in order: " + inOrder);
        }
        clearAllEvents();
        for (Wave wave : waves) {
            removeCustomEvent(wave);
        }
    }

    @Override
    public void onCustomEvent(CustomEvent event) {
        out.println(event.getCondition().getName() + " at priority " + event.getPriority());
    }
}
