package probe;

import java.awt.geom.Point2D;
import java.io.IOException;
import java.io.Serializable;
import robocode.*;

/** The first of these in a team sends, and all report what they get. */
public class Courier extends TeamRobot {
    static class Parcel implements Serializable {
        final Point2D.Double place = new Point2D.Double(3, 4);
        final byte[] load;

        Parcel(int size) {
            load = new byte[size];
        }
    }

    public void run() {
        if (!getName().endsWith("(1)")) {
            return;
        }
        out.println(getName() + " is with " + getTeammates()[0] + " and " + getTeammates()[1]);
        try {
            sendMessage("probe.Cou", new Parcel(30_000));
            broadcastMessage(new Parcel(0));
            broadcastMessage("hello");
            broadcastMessage(new Parcel(33_000));
        } catch (IOException refused) {
            out.println("too large");
        }
    }

    public void onMessageReceived(MessageEvent e) {
        Object message = e.getMessage();
        if (message instanceof Parcel) {
            message = ((Parcel) message).load.length + " bytes to " + ((Parcel) message).place.x;
        }
        out.println(e.getSender() + " sent " + message);
    }
}
