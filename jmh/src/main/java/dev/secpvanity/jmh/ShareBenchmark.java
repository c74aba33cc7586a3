package dev.secpvanity.jmh;

import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * k*G on the GPU as a share of the link. On a shared host the link can change by a fifth within a
 * second, so the two take turns, a batch at a time, and each is timed by itself.
 */
@State(Scope.Thread)
public class ShareBenchmark {
  @Param("" + Rig.DEFAULT_MEMORY_MIB)
  public long memoryMib;

  /** "raw" or "compressed". */
  @Param("raw")
  public String encoding;

  @Param("16777216")
  public long count;

  private final LinkBenchmark link = new LinkBenchmark();
  private final ProductBenchmark product = new ProductBenchmark();
  private final Counter unused = new Counter();

  /** JMH clears the fields before each iteration, and reads the rates after it. */
  @State(Scope.Thread)
  @AuxCounters(AuxCounters.Type.EVENTS)
  public static class Turns {
    public long itemsEach;
    public long linkNanos;
    public long productNanos;

    public double linkRate() {
      return 1e9 * itemsEach / linkNanos;
    }

    public double productRate() {
      return 1e9 * itemsEach / productNanos;
    }
  }

  @Setup
  public void open() {
    product.device = "gpu";
    product.memoryMib = memoryMib;
    product.operation = "k*G";
    product.encoding = encoding;
    product.pinned = true;
    product.count = count;
    product.open();
    link.memoryMib = memoryMib;
    link.count = count;
    link.resultBytes = ProductBenchmark.encodingNamed(encoding).byteSize();
    link.open();
  }

  @Benchmark
  public void takeTurns(Turns turns) {
    long start = System.nanoTime();
    link.copy(unused);
    long copied = System.nanoTime();
    product.multiply(unused);
    turns.productNanos += System.nanoTime() - copied;
    turns.linkNanos += copied - start;
    turns.itemsEach += count;
  }

  @TearDown
  public void close() {
    link.close();
  }
}
