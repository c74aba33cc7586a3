package dev.secpvanity.engine;

import static java.util.stream.Collectors.joining;

import dev.secpvanity.DeviceException;
import dev.secpvanity.WrongResultException;
import java.lang.System.Logger.Level;
import java.lang.foreign.Arena;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The devices of one engine. */
public final class DevicePool implements AutoCloseable {
  private final List<Worker> chosen;
  private final List<Worker> standby;
  private final List<Worker> all;
  private final String description;
  private final SpotCheck spotCheck = new SpotCheck();

  private DevicePool(List<Worker> chosen, List<Worker> standby, String reason) {
    this.chosen = List.copyOf(chosen);
    this.standby = standby;
    all = Stream.concat(chosen.stream(), standby.stream()).toList();
    description =
        chosen.stream().map(worker -> worker.device().toString()).collect(joining(", ")) + reason;
  }

  /** Opens all of these devices, or none. */
  public static DevicePool open(List<DeviceSpec> devices, Function<DeviceSpec, Backend> opener) {
    Preloader.start();
    DevicePool pool =
        new DevicePool(
            devices.stream().map(device -> new Worker(device, opener)).toList(), List.of(), "");
    try {
      pool.chosen.forEach(Worker::open);
      return pool;
    } catch (RuntimeException | Error e) {
      pool.close();
      throw e;
    }
  }

  /**
   * Opens the GPUs that work, or else the CPU. Beside GPUs the CPU stands by, unopened until it is
   * needed: for small batches, and for everything once the GPUs have failed.
   */
  public static DevicePool openBest(
      Supplier<List<DeviceSpec>> gpus, DeviceSpec cpu, Function<DeviceSpec, Backend> opener) {
    Preloader.start();
    List<Worker> usable = new ArrayList<>();
    List<String> problems = new ArrayList<>();
    for (DeviceSpec gpu : listGpus(gpus, problems)) {
      Worker worker = new Worker(gpu, opener);
      try {
        worker.open();
        usable.add(worker);
      } catch (DeviceException e) {
        problems.add(gpu + ": " + e.getMessage());
        warn(gpu + (e instanceof WrongResultException ? " is faulty" : " is not usable"), e);
      }
    }
    Worker fallback = new Worker(cpu, opener);
    String why = String.join("; ", problems);
    if (usable.isEmpty()) {
      fallback.open();
      return new DevicePool(List.of(fallback), List.of(), ", since no GPU is usable: " + why);
    }
    return new DevicePool(
        usable,
        List.of(fallback),
        ", with the CPU for small batches" + (why.isEmpty() ? "" : "; left out " + why));
  }

  private static List<DeviceSpec> listGpus(Supplier<List<DeviceSpec>> gpus, List<String> problems) {
    try {
      return gpus.get();
    } catch (DeviceException e) {
      problems.add(String.valueOf(e.getMessage()));
      return List.of();
    }
  }

  static void warn(String event, DeviceException cause) {
    System.getLogger("dev.secpvanity").log(Level.WARNING, event + ": " + cause.getMessage());
  }

  List<Worker> chosen() {
    return chosen;
  }

  /** The CPU that stands by, or nothing. */
  List<Worker> standby() {
    return standby;
  }

  /**
   * The most items that the CPU multiplies sooner than a GPU answers, which takes 0.1 ms. In that
   * time an AVX2 thread does about 35. The cap allows for the time that many threads take to wake.
   */
  long smallBatch() {
    int threads = standby.isEmpty() ? 1 : standby.getFirst().device().threads();
    return Math.clamp(32L * threads, 64, 512);
  }

  SpotCheck spotCheck() {
    return spotCheck;
  }

  public String description() {
    return description;
  }

  /** The devices that large work would go to now. */
  public List<DeviceSpec> devices() {
    List<DeviceSpec> working = working(chosen);
    return working.isEmpty() ? working(standby) : working;
  }

  private static List<DeviceSpec> working(List<Worker> workers) {
    return workers.stream().filter(worker -> worker.failure() == null).map(Worker::device).toList();
  }

  public long memoryInUse() {
    long bytes = 0;
    try {
      for (Worker worker : all) {
        bytes += worker.memoryInUse();
      }
    } catch (InterruptedException e) {
      throw Crew.cancelled();
    }
    return bytes;
  }

  public Arena newArena() {
    checkOpen();
    return new WipingArena(
        devices().stream().filter(DeviceSpec::isGpu).mapToInt(DeviceSpec::id).findFirst());
  }

  public void checkOpen() {
    all.getFirst().checkOpen();
  }

  @Override
  public void close() {
    all.forEach(Worker::refuseCalls);
    all.forEach(Worker::release);
  }
}
