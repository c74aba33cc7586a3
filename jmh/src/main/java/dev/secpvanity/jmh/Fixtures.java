package dev.secpvanity.jmh;

import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import dev.secpvanity.BatchMul;
import dev.secpvanity.Device;
import dev.secpvanity.Engine;
import dev.secpvanity.Points;
import dev.secpvanity.Scalars;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The engine and the buffers, kept from one benchmark to the next in a JVM: opening a card and
 * pinning a gigabyte take longer than measuring. For one thread.
 */
final class Fixtures {
  /** The default engine, as {@link Engine#openBest()} chooses it. */
  static final String BEST = "best";

  static final long DEFAULT_MEMORY_MIB = 2048;

  private record Budgeted(String devices, long memoryMib) {}

  private record Open(Budgeted wanted, Engine engine) {}

  private record Use(String role, boolean pinned) {}

  private record Buffer(Arena arena, MemorySegment segment) {}

  private static final Map<Use, Buffer> BUFFERS = new HashMap<>();
  private static @Nullable Open open;

  /** One thread of each native path. These stay open, and so keep their tables. */
  private static final Set<String> ONE_THREAD = Set.of("portable:1", "avx2:1", "ifma:1");

  private static final Map<Budgeted, Engine> GROWN = new HashMap<>();

  /** This much k·G brings one thread's table to its full size. */
  private static final Duration GROWTH = Duration.ofSeconds(6);

  private Fixtures() {}

  /** Returns an engine on {@link #BEST}, or on {@linkplain #device devices} joined by "+". */
  static Engine engine(String devices, long memoryMib) {
    Budgeted wanted = new Budgeted(devices, memoryMib);
    if (ONE_THREAD.contains(devices)) {
      return GROWN.computeIfAbsent(wanted, _ -> grown(open(devices, memoryMib << 20)));
    }
    if (open != null && open.wanted().equals(wanted)) {
      return open.engine();
    }
    if (open != null) {
      open.engine().close();
      open = null;
    }
    Engine engine = open(devices, memoryMib << 20);
    open = new Open(wanted, engine);
    return engine;
  }

  /** A table grows as its work adds up, and would otherwise do so while a call is timed. */
  private static Engine grown(Engine engine) {
    int rows = 1 << 14;
    try (Arena arena = Arena.ofShared()) {
      Scalars scalars = Scalars.allocate(rows, arena);
      randomize(scalars.segment());
      Points points = Points.allocate(rows, arena);
      for (long start = System.nanoTime(); System.nanoTime() - start < GROWTH.toNanos(); ) {
        BatchMul.on(engine).multiplyInto(scalars, points);
      }
    }
    return engine;
  }

  private static Engine open(String devices, long budget) {
    if (devices.equals(BEST)) {
      return Engine.openBest(device -> device.withMemoryBudget(budget));
    }
    return Engine.open(
        Stream.of(devices.split("\\+"))
            .map(name -> device(name).withMemoryBudget(budget))
            .toList());
  }

  /** Reads "gpu" (the first), "cpu", or "cpu" or a CPU path with its threads, such as "avx2:1". */
  static Device device(String name) {
    if (name.equals("gpu")) {
      return Device.gpu(0);
    }
    List<String> parts = List.of(name.split(":"));
    int threads = parts.size() > 1 ? Integer.parseInt(parts.get(1)) : Device.cpu().threads();
    if (parts.getFirst().equals("cpu")) {
      return Device.cpu(threads);
    }
    String usual = System.getProperty("secpvanity.cpu", "");
    System.setProperty("secpvanity.cpu", parts.getFirst());
    try {
      return Device.cpu(threads);
    } finally {
      System.setProperty("secpvanity.cpu", usual);
    }
  }

  /** Returns random bytes: pinned if asked and the engine has a GPU. */
  static MemorySegment input(Engine engine, boolean pinned, long bytes) {
    return buffer(engine, "input", pinned, bytes, Fixtures::randomize);
  }

  /** Returns a buffer that the last user of this role may have written to. */
  static MemorySegment scratch(Engine engine, String role, boolean pinned, long bytes) {
    return buffer(engine, role, pinned, bytes, _ -> {});
  }

  @SuppressWarnings("MustBeClosedChecker") // A buffer lasts until a larger one replaces it.
  private static MemorySegment buffer(
      Engine engine, String role, boolean pinned, long bytes, Consumer<MemorySegment> fill) {
    Use use = new Use(role, pinned && engine.devices().getFirst().isGpu());
    Buffer buffer = BUFFERS.get(use);
    if (buffer == null || buffer.segment().byteSize() < bytes) {
      if (buffer != null) {
        BUFFERS.remove(use);
        buffer.arena().close();
      }
      Arena arena = use.pinned() ? engine.newArena() : Arena.ofShared();
      buffer = new Buffer(arena, arena.allocate(bytes, 4096));
      fill.accept(buffer.segment());
      BUFFERS.put(use, buffer);
    }
    return buffer.segment().asSlice(0, bytes);
  }

  /** Fills whole words with the same bytes in every run. They are no secrets. */
  static MemorySegment randomize(MemorySegment segment) {
    SplittableRandom random = new SplittableRandom(1);
    for (long word = 0; word < segment.byteSize() / Long.BYTES; word++) {
      segment.setAtIndex(JAVA_LONG_UNALIGNED, word, random.nextLong());
    }
    return segment;
  }

  /** The path of a launcher in the folder that {@code -Dsecpvanity.bin} names. */
  static String launcher(String name) {
    return Path.of(System.getProperty("secpvanity.bin", "bin"), name).toAbsolutePath().toString();
  }

  /** A new folder in /dev/shm, or where there is none in the temporary folder. */
  static Path folderInMemory() throws IOException {
    Path memory = Path.of("/dev/shm");
    return Files.isWritable(memory)
        ? Files.createTempDirectory(memory, "secpvanity-jmh")
        : Files.createTempDirectory("secpvanity-jmh");
  }
}
