package java.net;

/** There is no network. Libraries such as Gson name this class as they start, so it exists, with no members. */
public final class InetAddress {
    private InetAddress() {}
}
