import java.lang.ref.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;
import java.util.stream.*;

/** Collections, streams, and the concurrent classes on one thread. */
public class Containers {
    enum Gun { HEAD_ON, LINEAR, CIRCULAR }

    static void show(Object... values) {
        System.out.println(Arrays.deepToString(values));
    }

    static void fill(Map<String, Integer> map) {
        for (int i = 0; i < 40; i++) {
            map.merge(("k" + i * 7 % 29).intern(), i, Integer::sum);
        }
        map.remove("k7");
        map.values().removeIf(value -> value % 3 == 0);
        show(map instanceof WeakHashMap ? new TreeMap<>(map) : map);
    }

    static void fill(Queue<Integer> queue) {
        for (int i = 0; i < 20; i++) {
            queue.offer(i * 7 % 11);
        }
        show(queue.poll(), queue.remove(3), queue.size(), queue);
    }

    static void collections() {
        fill(new Hashtable<>());
        fill(new WeakHashMap<>());
        fill(new ConcurrentHashMap<>());
        fill(new ConcurrentSkipListMap<>());
        fill(new PriorityQueue<>());
        fill(new ConcurrentLinkedQueue<>());
        fill(new ConcurrentLinkedDeque<>());
        fill(new LinkedBlockingQueue<>());
        fill(new PriorityBlockingQueue<>());
        show(new EnumMap<>(Map.of(Gun.LINEAR, 1)), EnumSet.complementOf(EnumSet.of(Gun.LINEAR)));
        List<Integer> list = new CopyOnWriteArrayList<>(List.of(5, 3, 9, 1));
        Collections.shuffle(list, new Random(1));
        double[] numbers = new Random(2).doubles(9000).toArray();
        Arrays.parallelSort(numbers);
        show(list, numbers[77], BitSet.valueOf(new long[] {37}), new SplittableRandom(3).nextInt(100));
        Properties properties = new Properties();
        properties.setProperty("gun", "on");
        show(properties, UUID.randomUUID().version(), new UUID(1, -2), ThreadLocalRandom.current().nextInt(4, 5));

        // Long sorted runs are merged, and keys with one hash make a tree.
        int[] runs = IntStream.range(0, 9000).map(i -> i % 3000).toArray();
        Arrays.sort(runs);
        Map<Long, Integer> crowded = new HashMap<>();
        for (int i = 0; i < 30; i++) {
            crowded.put(i * 7 % 30 * 0x100000001L, i);
        }
        show(Arrays.hashCode(runs), crowded.values());
    }

    static void streams() {
        show(IntStream.range(0, 20).parallel().filter(i -> i % 3 == 0).boxed()
                .sorted(Comparator.reverseOrder()).toList());
        show(Stream.of("a", "bb", "cc").collect(Collectors.groupingBy(String::length, Collectors.joining("+"))));
        show(List.of(1, 2, 2).parallelStream().distinct().flatMap(i -> Stream.of(i, -i)).mapToDouble(i -> i).max());
    }

    static void concurrency() throws Exception {
        AtomicInteger count = new AtomicInteger(1);
        AtomicBoolean flag = new AtomicBoolean();
        AtomicReference<String> name = new AtomicReference<>("a");
        AtomicLongArray longs = new AtomicLongArray(3);
        LongAdder adder = new LongAdder();
        adder.add(5);
        show(count.addAndGet(2), count.compareAndSet(1, 9), flag.getAndSet(true), flag);
        show(name.updateAndGet(s -> s + "b"));
        show(longs.addAndGet(2, 1L << 40), longs, new AtomicLong(4).decrementAndGet(), adder);
        try {
            longs.get(3);
        } catch (IndexOutOfBoundsException outside) {
            show(outside.getMessage());
        }
        ReentrantReadWriteLock lock = new ReentrantReadWriteLock();
        lock.readLock().lock();
        show(lock.writeLock().tryLock(2, TimeUnit.MILLISECONDS), lock.getReadHoldCount());
        show(new Semaphore(1).tryAcquire(), new ArrayBlockingQueue<>(1).poll(1, TimeUnit.MILLISECONDS));
        FutureTask<Integer> task = new FutureTask<>(() -> 4);
        task.run();
        show(task.get(), CompletableFuture.completedFuture(2).thenApply(i -> i * 3).join());
        show(ThreadLocal.withInitial(() -> 7).get());
        show(new SoftReference<>("soft").get(), new WeakReference<>("so").get());

        long before = System.nanoTime();
        Thread.sleep(5);
        Thread.currentThread().interrupt();
        show(System.nanoTime() - before >= 5_000_000, Thread.interrupted(), Thread.currentThread().getName());
        show(System.getProperty("line.separator").length());
        show(System.getProperty("none", "so"), Integer.getInteger("none"));
    }

    public static void main(String[] arguments) throws Exception {
        collections();
        streams();
        concurrency();
    }
}
