// A droid, which does as it is told. It reads a message again after blocking in the handler.
import java.io.*;
import robocode.*;

public class drone extends TeamRobot implements Droid {
    public void run() {
        out.println("energy " + (int) getEnergy());
    }

    public void onMessageReceived(MessageEvent e) {
        if (!e.getMessage().equals("fire ☄")) {
            setAhead(30);
            turnRight(Integer.parseInt((String) e.getMessage()) / 8.0);
            return;
        }
        try {
            if (fireBullet(3) != null) sendMessage(e.getSender(), "fired on " + e.getMessage());
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
