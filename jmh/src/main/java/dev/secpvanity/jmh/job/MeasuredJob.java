package dev.secpvanity.jmh.job;

import java.util.List;
import java.util.stream.Stream;

/**
 * A job of the group "jobs". Each is measured from pinned memory, from arrays, and on one thread of
 * each CPU path beside libsecp256k1.
 *
 * @param log a call has 2^log rows on a GPU, and fewer on a CPU
 * @param baselines the names of earlier jobs to which this one is compared
 */
public record MeasuredJob(String name, Workload workload, int log, List<String> baselines) {
  public static final List<MeasuredJob> ALL =
      List.of(
          // Signatures.
          job("ecdsa", VerificationWorkload.ECDSA, 23),
          job("bip340", VerificationWorkload.BIP340, 23),
          job("recover", new RecoveryWorkload(), 23),

          // Derivation.
          job("children to HASH160", KeyWorkload.CHILDREN_TO_HASH160, 24),
          job("children to Bech32", KeyWorkload.CHILDREN_TO_BECH32, 24, "children to HASH160"),
          job("points to Bech32", KeyWorkload.POINTS_TO_BECH32, 23),
          job("a*G + b*P", KeyWorkload.LINEAR_COMBINATION, 23),
          job("Q + k*G", KeyWorkload.ADDEND_FOR_EACH_ROW, 23),

          // Constant time.
          job("constant-time k*G", new SecretMultiplication(false), 23),
          job("constant-time k*P", new SecretMultiplication(true), 22),

          // Silent payments.
          job("scan", ScanWorkload.withLabels(1), 24),
          job("scan 10 labels", ScanWorkload.withLabels(10), 24, "scan"),
          job("scan 100000 labels", ScanWorkload.withLabels(100_000), 24, "scan"),
          job("scan constant-time", ScanWorkload.CONSTANT_TIME, 24, "scan"),
          job("scan as in Frigate", ScanWorkload.AS_IN_FRIGATE, 24, "scan"));

  /** These differ from a job above only on a GPU, so they have no further rows. */
  public static final List<MeasuredJob> FOR_A_GPU =
      List.of(
          job("bip340 with a bad row", new BadRowWorkload(false), 22, "bip340"),
          job(
              "bip340 valid, then with a bad row",
              new BadRowWorkload(true),
              22,
              "bip340 with a bad row"));

  private static MeasuredJob job(String name, Workload workload, int log, String... baselines) {
    return new MeasuredJob(name, workload, log, List.of(baselines));
  }

  public static MeasuredJob named(String name) {
    return Stream.concat(ALL.stream(), FOR_A_GPU.stream())
        .filter(job -> job.name.equals(name))
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException("No job is named " + name));
  }
}
