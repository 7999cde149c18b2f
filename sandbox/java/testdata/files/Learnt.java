import java.io.Serializable;

class Learnt implements Serializable {
    int hits;

    @Override
    public String toString() {
        return hits + " hits";
    }
}
