package dev.secpvanity.signature;

import static dev.secpvanity.signature.SignedRow.column;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.secpvanity.Addresses;
import dev.secpvanity.ByteRows;
import dev.secpvanity.DeviceSuite;
import dev.secpvanity.Engine;
import dev.secpvanity.PointEncoding;
import dev.secpvanity.Points;
import dev.secpvanity.SignatureVerifier;
import dev.secpvanity.Signatures;
import dev.secpvanity.Verdicts;
import dev.secpvanity.engine.Reference;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.bouncycastle.math.ec.ECPoint;
import org.junit.jupiter.api.Test;

/** Every device's verdicts and signers, on rows whose answers {@link PeersAgreeTest} confirms. */
class VerificationTest extends DeviceSuite {
  private static boolean isValidAndLow(SignedRow row) {
    return row.valid() && !MadeRows.hasHighS(row);
  }

  private SignatureVerifier verifier() {
    return Signatures.on(engine());
  }

  static Verdicts ecdsa(SignatureVerifier verifier, List<SignedRow> rows) {
    return verifier.verifyEcdsa(
        column(rows, SignedRow::key),
        column(rows, SignedRow::message),
        column(rows, SignedRow::signature));
  }

  static Verdicts schnorr(SignatureVerifier verifier, List<SignedRow> rows) {
    return verifier.verifySchnorr(
        column(rows, SignedRow::key),
        column(rows, SignedRow::message),
        column(rows, SignedRow::signature));
  }

  static void assertVerdicts(List<SignedRow> rows, Predicate<SignedRow> valid, Verdicts verdicts) {
    assertEquals(rows.size(), verdicts.count());
    byte[] bytes = verdicts.segment().toArray(JAVA_BYTE);
    for (int i = 0; i < rows.size(); i++) {
      assertEquals(valid.test(rows.get(i)) ? 1 : 0, bytes[i], rows.get(i)::toString);
    }
  }

  private static byte[] encode(Optional<ECPoint> point, PointEncoding encoding) {
    int size = encoding.byteSize();
    byte[] bytes = new byte[size];
    Arrays.fill(bytes, (byte) 0xff);
    if (point.isPresent()) {
      byte[] sec1 = point.get().getEncoded(size < 64);
      bytes = Arrays.copyOfRange(sec1, sec1.length - size, sec1.length);
    }
    if (encoding.equals(PointEncoding.RAW_LITTLE_ENDIAN)) {
      org.bouncycastle.util.Arrays.reverseInPlace(bytes, 0, 32);
      org.bouncycastle.util.Arrays.reverseInPlace(bytes, 32, 32);
    }
    return bytes;
  }

  @Test
  void ecdsaRefusesAHighSUnlessItIsAllowed() {
    assertVerdicts(
        MadeRows.ECDSA, VerificationTest::isValidAndLow, ecdsa(verifier(), MadeRows.ECDSA));
    assertVerdicts(
        MadeRows.ECDSA, SignedRow::valid, ecdsa(verifier().withHighSAllowed(), MadeRows.ECDSA));
  }

  /** Valid rows with keys in an encoding, each followed by one with a bit of its key flipped. */
  private static List<SignedRow> keysIn(PointEncoding encoding) {
    List<SignedRow> rows = new ArrayList<>();
    for (SignedRow row : MadeRows.ECDSA.subList(0, 10)) {
      byte[] key = encode(Peers.point(row.key()), encoding);
      rows.add(row.withKey(encoding.name(), key).stillValid());
      byte[] damaged = key.clone();
      damaged[(key.length - 1) * rows.size() / 19] ^= 2;
      rows.add(row.withKey("damaged " + encoding, damaged));
    }
    SignedRow row = rows.getFirst();
    rows.add(row.withKey("infinity", new byte[encoding.byteSize()]));
    if (encoding.equals(PointEncoding.UNCOMPRESSED)) {
      byte[] hybrid = row.key().clone();
      hybrid[0] = (byte) (6 + (hybrid[64] & 1));
      rows.add(row.withKey("hybrid", hybrid));
    }
    return rows;
  }

  @Test
  void ecdsaTakesKeysInEachEncodingThatHasAYAndInAMix() {
    List<SignedRow> mixed = new ArrayList<>();
    for (PointEncoding encoding : Reference.encodings()) {
      List<SignedRow> rows = keysIn(encoding);
      if (encoding.equals(PointEncoding.X_ONLY)) {
        mixed.add(rows.getFirst().withKey("x-only", rows.getFirst().key()));
        continue;
      }
      ByteArrayOutputStream keys = new ByteArrayOutputStream();
      rows.forEach(row -> keys.writeBytes(row.key()));
      assertVerdicts(
          rows,
          SignedRow::valid,
          verifier()
              .verifyEcdsa(
                  Points.wrap(keys.toByteArray(), encoding),
                  column(rows, SignedRow::message),
                  column(rows, SignedRow::signature)));
      if (!encoding.equals(PointEncoding.RAW_LITTLE_ENDIAN)) {
        mixed.addAll(rows);
      }
    }
    assertVerdicts(mixed, SignedRow::valid, ecdsa(verifier(), mixed));
  }

  @Test
  void schnorrTakesMessagesOfMixedLengthsOrOfOne() {
    assertVerdicts(MadeRows.SCHNORR, SignedRow::valid, schnorr(verifier(), MadeRows.SCHNORR));
    List<SignedRow> usual =
        MadeRows.SCHNORR.stream().filter(row -> row.message().length == 32).toList();
    assertVerdicts(usual, SignedRow::valid, schnorr(verifier(), usual));
    for (int length : new int[] {0, 1, 55, 56, 64, 201, 1 << 20}) {
      List<SignedRow> rows = MadeRows.schnorrPair(length);
      assertVerdicts(rows, SignedRow::valid, schnorr(verifier(), rows));
    }
  }

  @Test
  void signersAreRecoveredInEachEncoding() {
    ByteRows hashes = column(MadeRows.RECOVERABLE, SignedRow::message);
    ByteRows signatures = column(MadeRows.RECOVERABLE, SignedRow::signature);
    for (PointEncoding encoding : Reference.encodings()) {
      int count = encoding.equals(PointEncoding.RAW) ? Peers.SIGNERS.size() : 30;
      Points out = Points.wrap(new byte[count * encoding.byteSize()], encoding);
      verifier().recoverInto(hashes.slice(0, count), signatures.slice(0, count), out);
      for (int i = 0; i < count; i++) {
        assertArrayEquals(
            encode(Peers.SIGNERS.get(i), encoding),
            out.bytes(i),
            MadeRows.RECOVERABLE.get(i)::toString);
      }
    }
  }

  @Test
  void signersAreRecoveredAsAddresses() {
    Addresses addresses =
        verifier()
            .recoverAddresses(
                column(MadeRows.RECOVERABLE, SignedRow::message),
                column(MadeRows.RECOVERABLE, SignedRow::signature));
    for (int i = 0; i < Peers.SIGNERS.size(); i++) {
      assertEquals(
          Peers.SIGNERS.get(i).map(Peers::address).orElse("none"),
          addresses.isMarkedInvalid(i) ? "none" : addresses.get(i),
          MadeRows.RECOVERABLE.get(i)::toString);
    }
  }

  @Test
  void onlyFourValuesOfVRecover() {
    // For an r this small, a v of 2 or 3 could mean the X r + n.
    SignedRow row =
        MadeRows.RECOVERABLE.stream()
            .filter(each -> each.name().equals("r and s of 1"))
            .findFirst()
            .orElseThrow();
    List<byte[]> signatures = new ArrayList<>();
    for (int v = 0; v < 256; v++) {
      signatures.add(row.signature().clone());
      signatures.getLast()[64] = (byte) v;
    }
    Points signers =
        verifier()
            .recover(ByteRows.of(Collections.nCopies(256, row.message())), ByteRows.of(signatures));
    assertArrayEquals(
        new int[] {0, 1, 27, 28},
        IntStream.range(0, 256).filter(v -> !signers.isMarkedInvalid(v)).toArray());
    assertArrayEquals(encode(Peers.point(row.key()), PointEncoding.RAW), signers.bytes(0));
    assertArrayEquals(signers.bytes(0), signers.bytes(27));
    assertArrayEquals(signers.bytes(1), signers.bytes(28));
  }

  @Test
  void aBatchOfManyChunksKeepsEachVerdictInItsRow() {
    int count = device.isGpu() ? 1_500_000 : device.isPrimary() ? 9000 : 700;
    List<SignedRow> ecdsa = repeated(MadeRows.ECDSA, count);
    assertVerdicts(ecdsa, VerificationTest::isValidAndLow, ecdsa(verifier(), ecdsa));
    List<SignedRow> schnorr = repeated(MadeRows.SCHNORR, count);
    assertVerdicts(schnorr, SignedRow::valid, schnorr(verifier(), schnorr));
  }

  /** A GPU tries one equation for so many rows. If that were wrong, it would report a fault. */
  @Test
  void oneBadRowAmongMillionsOfValidOnesIsFound() {
    assumeTrue(device.isGpu(), "only a GPU verifies rows together");
    List<SignedRow> valid = MadeRows.SCHNORR.stream().filter(SignedRow::valid).toList();
    List<SignedRow> rows = new ArrayList<>(repeated(valid, 6_000_000));
    try (Engine engine = open(device.spec())) {
      assertVerdicts(rows, SignedRow::valid, schnorr(Signatures.on(engine), rows));
      rows.set(1_234_567, valid.getFirst().withMessage("another message", new byte[] {1, 2}));
      assertVerdicts(rows, SignedRow::valid, schnorr(Signatures.on(engine), rows));
    }
  }

  /** An odd number of the rows again and again, so that each visits every lane. */
  static List<SignedRow> repeated(List<SignedRow> rows, int count) {
    int period = (rows.size() - 1) | 1;
    return IntStream.range(0, count).mapToObj(i -> rows.get(i % period)).toList();
  }
}
