package dev.secpvanity.jmh;

import dev.secpvanity.Device;
import dev.secpvanity.DeviceException;
import dev.secpvanity.KeyType;
import dev.secpvanity.Score;
import dev.secpvanity.jmh.JmhRun.Timing;
import dev.secpvanity.jmh.job.MeasuredJob;
import dev.secpvanity.jmh.leak.Dudect;
import dev.secpvanity.jmh.leak.Subject;
import dev.secpvanity.jmh.peer.Peer;
import dev.secpvanity.jmh.run.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Every figure, in the order of measuring. A baseline comes before what is compared to it. */
final class Plan {
  static final List<String> GROUPS =
      List.of(
          "searches",
          "hits",
          "batches",
          "jobs",
          "leaks",
          "plain",
          "cpu",
          "scaling",
          "sweep",
          "daemon");

  private static final Timing SEARCH = new Timing(100, 2, 400);
  private static final Timing LONG_SEARCH = new Timing(200, 2, 700);
  private static final Timing BATCH = new Timing(500, 3, 250);
  private static final Timing SHARE = new Timing(500, 4, 750);
  private static final Timing COMPILING = new Timing(1500, 3, 250);
  private static final Timing PROCESSES = new Timing(1500, 2, 700);
  private static final Timing SUSTAINED = new Timing(3500, 3, 1000);
  private static final Timing SWEEP = new Timing(60, 2, 80);

  /** An iteration starts from no key at all, and its first, short steps count too. */
  private static final Timing SCORED = new Timing(200, 2, 1500);

  private static final Timing SHORT_SWEEP = new Timing(200, 2, 150);

  /** Long enough for results to be collected and their memory reused. */
  private static final Timing LONG_SWEEP = new Timing(1500, 2, 500);

  private static final long LARGE_BUDGET_MIB = 32 << 10;
  private static final int ONE_THREAD_BATCH = 1 << 15;
  private static final int PEER_BATCH = 256;
  private static final String SODIUM = "libsodium";
  private static final String LIBSECP = "libsecp256k1";
  private static final String BOUNCY_CASTLE = "bouncycastle";

  private final List<Row> rows = new ArrayList<>();
  private final String device;
  private final boolean gpu;
  private final long memoryMib;
  private final int largestLog;
  private final int cores = Device.cpu().threads();
  private String group = "";

  private Plan(String device, long memoryMib, int largestLog) {
    this.device = device;
    this.memoryMib = memoryMib;
    this.largestLog = largestLog;
    gpu = device.equals("gpu");
  }

  /** The rows of all groups on "gpu" or "cpu", with batches of up to 2^largestLog items. */
  static List<Row> rows(String device, long memoryMib, int largestLog) {
    Plan plan = new Plan(device, memoryMib, largestLog);
    plan.searches();
    plan.hits();
    plan.batches();
    plan.jobs();
    plan.leaks();
    plan.plainCalls();
    plan.oneThread();
    plan.scaling();
    plan.sweep();
    plan.daemon();
    return List.copyOf(plan.rows);
  }

  private void searches() {
    group = "searches";
    for (Map.Entry<String, KeyType> named : SearchedTypes.all().entrySet()) {
      KeyType type = named.getValue();
      Timing timing = type.equals(KeyType.SSH) ? LONG_SEARCH : SEARCH;
      for (String pattern : List.of("prefix", "suffix", "middle", "word")) {
        add(named.getKey() + " " + pattern, search(device, memoryMib, type, pattern, timing));
      }
      for (Score score : SearchedTypes.scoresOf(type)) {
        add(
            named.getKey() + " " + score,
            search(device, memoryMib, type, score.name(), SCORED),
            named.getKey() + " prefix");
      }
      if (type.equals(KeyType.SSH)) {
        sshPattern("ssh classes", "[pP][cC][aA][rR][rR][iI1][eE][rR]");
        sshPattern("ssh (cat|dog|fox){3}", "(cat|dog|fox){3}");
        sshPattern("ssh 10000 words", "words");
      }
    }
    if (hasRoomForLargeBudget()) {
      for (KeyType type : List.of(KeyType.SSH, KeyType.SOLANA)) {
        for (String pattern : List.of("prefix", "suffix")) {
          add(
              type + " " + pattern + " 32g",
              search(device, LARGE_BUDGET_MIB, type, pattern, LONG_SEARCH));
        }
      }
    }
  }

  private void sshPattern(String name, String pattern) {
    add(name, search(device, memoryMib, KeyType.SSH, pattern, LONG_SEARCH), "ssh suffix");
  }

  private void hits() {
    group = "hits";
    double odds = gpu ? 30_000 : 200;
    SearchedTypes.all()
        .forEach(
            (name, type) -> {
              add(name, new HitFrequency(device, memoryMib, type, null, odds));
              for (Score score : SearchedTypes.scoresOf(type)) {
                add(name + " " + score, new HitFrequency(device, memoryMib, type, score, odds));
              }
            });
  }

  private void batches() {
    group = "batches";
    long count = 1L << largestLog;
    pcie("pcie raw", count, 64);
    add("k*G raw", share("raw", memoryMib));
    add("k*B", multiply("k*B", "raw", true, count), "k*G raw");
    add("P+k*G", multiply("P+k*G", "raw", true, count), "k*G raw");
    pcie("pcie compressed", count, 33);
    add("k*G compressed", share("compressed", memoryMib));
    add("k*G unpinned", multiply("k*G", "raw", false, count), "pcie raw");
    add("ki*Pi", multiply("ki*Pi", "raw", true, count / 4));
    add("k*Pi", multiply("k*Pi", "raw", true, count / 4));
    add("0*G", multiply("0*G", "raw", true, count / 4), "k*G raw");
    add("0*Pi", multiply("0*Pi", "raw", true, count / 16), "ki*Pi");
    add("1000 scalars", multiply("k*G", "raw", true, 1000));
    add("1000 scalars unpinned", multiply("k*G", "raw", false, 1000));
    if (hasRoomForLargeBudget()) {
      for (String encoding : List.of("raw", "compressed")) {
        add("k*G " + encoding + " 32g", share(encoding, LARGE_BUDGET_MIB));
      }
    }
  }

  private void jobs() {
    group = "jobs";
    for (MeasuredJob job : MeasuredJob.ALL) {
      String name = job.name();
      int count = 1 << Math.min(largestLog, gpu ? job.log() : job.log() - 4);
      add(name, job(name, device, false, count), job.baselines().toArray(String[]::new));
      add(name + " arrays", job(name, device, true, count), name);
      // One thread takes about as long for these as a GPU does for the whole batch.
      int few = Math.min(count, 1 << (job.log() - 10));
      String peer = name + " " + LIBSECP;
      if (Peer.isInstalled(LIBSECP)) {
        add(peer, job(name, JobBenchmark.PEER, false, few));
      }
      for (String path : List.of("java", "portable", "avx2", "ifma")) {
        if (exists(path + ":1") && !(path.equals("java") && job.workload().constantTime())) {
          int rows = path.equals("java") ? few / 16 : few;
          add(name + " " + path, job(name, path + ":1", false, rows), peer);
        }
      }
    }
    for (MeasuredJob job : gpu ? MeasuredJob.FOR_A_GPU : List.<MeasuredJob>of()) {
      int count = 1 << Math.min(largestLog, job.log());
      add(
          job.name(),
          job(job.name(), device, false, count),
          job.baselines().toArray(String[]::new));
    }
  }

  private void leaks() {
    group = "leaks";
    // A call should be short, so that there are many, and yet keep a GPU's multiprocessors busy.
    String where = gpu ? device : "cpu:1";
    int count = gpu ? 1 << Math.min(largestLog, 14) : 16;
    for (String operation : Subject.OPERATIONS) {
      add(
          operation + " fast",
          _ -> Dudect.run(Fixtures.engine(where, memoryMib), operation, false, count));
      add(
          operation + " constant-time",
          _ -> Dudect.run(Fixtures.engine(where, memoryMib), operation, true, count));
    }
  }

  private JmhRun job(String name, String devices, boolean arrays, int count) {
    return new JmhRun(
        JobBenchmark.class,
        Map.of(
            "job", name,
            "device", devices,
            "memoryMib", memoryMib,
            "arrays", arrays,
            "count", count),
        COMPILING);
  }

  /** What a program gets that knows nothing of engines or pinned memory. */
  private void plainCalls() {
    group = "plain";
    if (isDefaultEngine()) {
      int count = 1 << Math.min(23, largestLog);
      // These come first, or they would be timed while the blocks of the next two are freed.
      add("array to array", plain("array", "array", count, SUSTAINED));
      add("native to native", plain("native", "native", count, SUSTAINED));
      add("mul(array)", plain("array", "new", count, SUSTAINED));
      add("mul(native)", plain("native", "new", count, SUSTAINED));
      long gigabytes = gpu ? 200 : 1;
      add("dropping results", new DroppedResults(List.of("-Xmx64m"), gigabytes));
      add(
          "dropping, no explicit gc",
          new DroppedResults(List.of("-Xmx64m", "-XX:+DisableExplicitGC"), gigabytes));
      add("beside a search, default", new BesideSearch(Fixtures.BEST, 10_000));
    }
    add("beside a search", new BesideSearch(device, 10_000));
    for (KeyType type : List.of(KeyType.SSH, KeyType.ETHEREUM, KeyType.P2TR)) {
      add(
          "keys " + type,
          new JmhRun(KeyStreamBenchmark.class, Map.of("device", device, "type", type), SUSTAINED));
    }
    int lines = (int) Math.min(4_000_000, 1L << largestLog);
    add("secpvanity mul", new WholeCommand(List.of("mul", "--device", device, "scalars"), lines));
    add(
        "secpvanity estimate",
        new WholeCommand(List.of("estimate", "--device", device, "--patterns", "words"), 0));
    if (gpu) {
      add("secpvanity find love$", new WholeCommand(List.of("find", "love$"), 0));
    }
  }

  /** The static calls always take a GPU if there is one. */
  private boolean isDefaultEngine() {
    return gpu || Device.gpus().isEmpty();
  }

  private static JmhRun plain(String input, String output, int count, Timing timing) {
    return new JmhRun(
        PlainCallBenchmark.class, Map.of("input", input, "output", output, "count", count), timing);
  }

  private void pcie(String name, long count, int resultBytes) {
    if (gpu) {
      Map<String, ?> parameters = Map.of("count", count, "resultBytes", resultBytes);
      add(name, new JmhRun(PcieBenchmark.class, parameters, BATCH));
    }
  }

  private JmhRun share(String encoding, long budgetMib) {
    long count = 1L << largestLog;
    Map<String, ?> parameters =
        Map.of("memoryMib", budgetMib, "encoding", encoding, "count", count);
    return gpu
        ? new JmhRun(PcieShareBenchmark.class, parameters, SHARE)
        : multiply("k*G", encoding, true, count);
  }

  private void oneThread() {
    group = "cpu";
    peer(SODIUM + " ed25519", SODIUM, "ed25519", PEER_BATCH, BATCH);
    for (String job : List.of("k*G", "k*P")) {
      peer(LIBSECP + " " + job, LIBSECP, job, PEER_BATCH, BATCH);
    }
    for (String job : List.of("ed25519", "k*G", "k*P")) {
      peer(BOUNCY_CASTLE + " " + job, BOUNCY_CASTLE, job, PEER_BATCH, COMPILING);
    }
    for (String path : List.of("java", "portable", "avx2", "ifma")) {
      String one = path + ":1";
      // The back end in Java is slower, and must first be compiled.
      boolean java = path.equals("java");
      int count = java ? ONE_THREAD_BATCH / 8 : ONE_THREAD_BATCH;
      Timing timing = java ? COMPILING : BATCH;
      if (exists(one)) {
        add(
            path + " ssh",
            sshSearch(one, java ? COMPILING : SEARCH),
            "libsodium ed25519",
            "bouncycastle ed25519");
        add(
            path + " k*G",
            rawMultiply(one, "k*G", count, timing),
            "libsecp256k1 k*G",
            "bouncycastle k*G");
        add(
            path + " ki*Pi",
            rawMultiply(one, "ki*Pi", count / 8, timing),
            "libsecp256k1 k*P",
            "bouncycastle k*P");
        add(path + " k*Pi", rawMultiply(one, "k*Pi", count / 8, timing), "libsecp256k1 k*P");
        add(path + " 0*G", rawMultiply(one, "0*G", count / 4, timing), path + " k*G");
        add(path + " 0*Pi", rawMultiply(one, "0*Pi", count / 32, timing), path + " ki*Pi");
      }
    }
  }

  private void scaling() {
    group = "scaling";
    scaling("processes", "");
    scaling("threads", "cpu", "processes");
    scaling("1 cpu engine", "cpu:1");
    scaling("2 cpu engines", "cpu:1+cpu:1", "1 cpu engine");
    if (gpu) {
      scaling("1 gpu engine", "gpu");
      scaling("2 gpu engines", "gpu+gpu", "1 gpu engine");
    }
  }

  /** Both jobs on these devices, or with none in a process for each core. */
  private void scaling(String name, String devices, String... baselines) {
    long count = devices.startsWith("gpu") || devices.equals("cpu") ? 1L << largestLog : 1 << 18;
    for (String job : List.of("ssh", "k*G")) {
      JmhRun run;
      if (devices.isEmpty()) {
        run =
            new JmhRun(ProcessesBenchmark.class, Map.of("job", job, "processes", cores), PROCESSES);
      } else if (job.equals("ssh")) {
        run = sshSearch(devices, LONG_SEARCH);
      } else {
        run = rawMultiply(devices, job, devices.equals("cpu") ? count / 4 : count, BATCH);
      }
      add(
          job + " " + name,
          run,
          Stream.of(baselines).map(each -> job + " " + each).toArray(String[]::new));
    }
  }

  /** A slow series stops where a batch takes a good part of a second: by then its line is flat. */
  private void sweep() {
    group = "sweep";
    if (gpu) {
      sweep("gpu", "gpu", largestLog);
    }
    if (isDefaultEngine()) {
      for (int log = Math.min(24, largestLog); log >= 0; log--) {
        add(
            "mul " + (1 << log),
            plain(
                "array",
                "new",
                1 << log,
                log < 10 ? SHORT_SWEEP : log < 23 ? LONG_SWEEP : SUSTAINED));
      }
    }
    sweep("cpu", "cpu", largestLog);
    sweep("cpu-1-thread", "cpu:1", 18);
    for (String library : List.of(LIBSECP, BOUNCY_CASTLE)) {
      for (int log = Math.min(12, largestLog) & -2; log >= 0; log -= 2) {
        boolean cold = library.equals(BOUNCY_CASTLE) && log >= Math.min(12, largestLog) - 1;
        peer(library + " " + (1 << log), library, "k*G", 1 << log, cold ? COMPILING : SWEEP);
      }
    }
  }

  /** Largest first, so that buffers are allocated once. */
  private void sweep(String series, String devices, int mostLog) {
    for (int log = Math.min(mostLog, largestLog) & -2; log >= 0; log -= 2) {
      add(series + " " + (1L << log), rawMultiply(devices, "k*G", 1L << log, SWEEP));
    }
  }

  private void daemon() {
    group = "daemon";
    for (int count = 1000; count <= Math.min(1_000_000, 1L << largestLog); count *= 10) {
      Map<String, ?> parameters = Map.of("device", device, "count", count);
      add(count + " scalars", new JmhRun(DaemonBenchmark.class, parameters, COMPILING));
    }
    add("memory over 10000 requests", new DaemonMemory(device, 10_000));
  }

  private boolean hasRoomForLargeBudget() {
    return gpu && Device.gpu(0).memoryBytes() >> 20 > LARGE_BUDGET_MIB * 5 / 4;
  }

  private static boolean exists(String cpuPath) {
    try {
      Fixtures.device(cpuPath);
      return true;
    } catch (DeviceException lacking) {
      return false;
    }
  }

  private void peer(String name, String library, String job, int count, Timing timing) {
    if (Peer.isInstalled(library)) {
      Map<String, ?> parameters = Map.of("library", library, "job", job, "count", count);
      add(name, new JmhRun(PeerBenchmark.class, parameters, timing));
    }
  }

  private JmhRun sshSearch(String devices, Timing timing) {
    return search(devices, memoryMib, KeyType.SSH, "suffix", timing);
  }

  private static JmhRun search(
      String devices, long budgetMib, KeyType type, String pattern, Timing timing) {
    return new JmhRun(
        SearchBenchmark.class,
        Map.of("device", devices, "memoryMib", budgetMib, "type", type, "pattern", pattern),
        timing);
  }

  private JmhRun rawMultiply(String devices, String operation, long count, Timing timing) {
    return multiply(devices, memoryMib, operation, "raw", true, count, timing);
  }

  private JmhRun multiply(String operation, String encoding, boolean pinned, long count) {
    return multiply(device, memoryMib, operation, encoding, pinned, count, BATCH);
  }

  private static JmhRun multiply(
      String devices,
      long budgetMib,
      String operation,
      String encoding,
      boolean pinned,
      long count,
      Timing timing) {
    return new JmhRun(
        MultiplyBenchmark.class,
        Map.of(
            "device", devices,
            "memoryMib", budgetMib,
            "operation", operation,
            "encoding", encoding,
            "pinned", pinned,
            "count", count),
        timing);
  }

  private void add(String name, Row.Measurement measurement, String... baselines) {
    rows.add(new Row(group, name, measurement, List.of(baselines)));
  }
}
