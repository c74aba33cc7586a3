package dev.secpvanity.jmh.job;

import static dev.secpvanity.jmh.job.SignedRows.WIDTH;
import static dev.secpvanity.jmh.job.SignedRows.copy;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.secpvanity.ByteRows;
import dev.secpvanity.Engine;
import dev.secpvanity.Signatures;
import dev.secpvanity.Verdicts;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SegmentAllocator;

/**
 * BIP 340 signatures of which the first is invalid. A GPU that meets a bad row in every call
 * verifies each row by itself.
 *
 * @param afterValidRows whether each timed call first verifies the rows unspoiled, which are not
 *     counted. The GPU does those one by one too, and then tries one equation in vain.
 */
record BadRowWorkload(boolean afterValidRows) implements Workload {
  @Override
  public Call prepare(Engine engine, SegmentAllocator memory, int count) {
    SignedRows rows = SignedRows.schnorr(engine, count);
    ByteRows keys = ByteRows.wrap(copy(rows.keys(), memory), WIDTH);
    MemorySegment messages = copy(rows.messages(), memory);
    ByteRows signatures = ByteRows.wrap(copy(rows.signatures(), memory), 2 * WIDTH);
    Verdicts out = Verdicts.allocate(count, memory);
    byte signed = messages.get(JAVA_BYTE, 0);
    Call verify =
        () ->
            Signatures.on(engine)
                .verifySchnorrInto(keys, ByteRows.wrap(messages, WIDTH), signatures, out);
    return () -> {
      if (afterValidRows) {
        messages.set(JAVA_BYTE, 0, signed);
        verify.run();
      }
      messages.set(JAVA_BYTE, 0, (byte) ~signed);
      verify.run();
      if (out.isValid(0) || !out.isValid(1)) {
        throw new IllegalStateException("The first row alone is invalid");
      }
    };
  }

  /** libsecp256k1 takes as long for a bad row as for a good one. */
  @Override
  public Call preparePeer(int count) throws Throwable {
    return VerificationWorkload.BIP340.preparePeer(count);
  }
}
