package dev.secpvanity.engine;

import org.jspecify.annotations.Nullable;

/**
 * What a batch computes for each row. Back ends know a job by its name, and {@code sv_job} in the C
 * header lists each job's constants and columns.
 */
public interface Job {
  /** The flag {@code SV_CONSTANT_TIME}. */
  int CONSTANT_TIME = 2;

  String name();

  /**
   * Tells apart the uses of one job that run different code, at different rates. A device's rate is
   * estimated, and its results are sampled, for each by itself.
   */
  default String workload() {
    return name();
  }

  /** The job's options, as the bits of {@code sv_job.flags}. */
  int flags();

  /**
   * About how many times as long a row takes as the job's cheapest do. It shortens the first slice
   * of a {@link #workload}, which would otherwise overrun its turn.
   */
  default int weight() {
    return 1;
  }

  default boolean isConstantTime() {
    return (flags() & CONSTANT_TIME) != 0;
  }

  /**
   * How many of the first inputs hold secrets that {@link #isRight} would leak. It is then shown
   * only rows with random bytes in their place, for which the planted rows must hold too.
   */
  default int inputsHiddenFromChecks() {
    return 0;
  }

  /** What all rows share. */
  byte[] constants();

  /**
   * Whether the outputs of a batch of one row are right for its inputs. The answer must come from
   * an algorithm that no back end uses to compute them.
   */
  boolean isRight(Batch row);

  /**
   * Whether the host checks a random row of every slice, and the first that a device refuses,
   * instead of a row now and then. It is for results that a device cannot check by itself and that
   * people send money to, and needs a quick {@link #isRight}.
   */
  default boolean isSampledInEverySlice() {
    return false;
  }

  /**
   * Up to four rows whose outputs hold their known results, laid out as the batch's columns are; or
   * null for none. A back end computes them with every chunk, and is dropped if it gets one wrong.
   * The batch's shared columns serve these rows too, so the shared columns here may be empty. Only
   * BIP 340's joint equation, which has a check of its own, runs without them.
   *
   * <p>This is called for every slice, from any thread, so it must be quick.
   */
  default @Nullable Batch plantedRows(Batch layout) {
    return null;
  }
}
