import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.util.Scanner;

/** Aims on a JVM, and is asked as native.c is. */
public class Asked {
    public static void main(String[] args) {
        Neighbours.learn();
        var system = (OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
        for (var input = new Scanner(System.in); input.hasNextInt(); ) {
            double sum = 0;
            long before = system.getProcessCpuTime();
            for (int shots = input.nextInt(); shots > 0; shots--) sum += Neighbours.aim();
            System.out.println("aimed " + sum + " " + (system.getProcessCpuTime() - before));
        }
    }
}
