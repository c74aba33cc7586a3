package dev.secpvanity;

import static dev.secpvanity.signature.SignatureJob.SIGNATURE_BYTES;

import dev.secpvanity.address.KeyFormat;
import dev.secpvanity.engine.Batch;
import dev.secpvanity.engine.Column;
import dev.secpvanity.engine.DevicePool;
import dev.secpvanity.engine.ListColumns;
import dev.secpvanity.engine.pipeline.BatchRun;
import dev.secpvanity.engine.pipeline.BatchRun.OnInvalid;
import dev.secpvanity.signature.EcdsaVerification;
import dev.secpvanity.signature.Recovery;
import dev.secpvanity.signature.SchnorrVerification;
import java.lang.foreign.SegmentAllocator;

/**
 * Batches of signatures on one engine: ECDSA and BIP 340 verification, and the recovery of signers.
 * A verifier comes from {@link Signatures#on}, is immutable, and may be shared by threads.
 *
 * <p>Each row gets a result of its own. A key, hash or signature that is malformed, or has a wrong
 * length, makes its row invalid; it never fails the call. Rows of one length are read where they
 * are, and others are first converted on the host.
 *
 * <p>The calls that take no output return memory that the garbage collector frees, as {@link
 * BatchMul#mul(Scalars)} describes. Segments and exceptions are as for {@link Multiplier}.
 */
public final class SignatureVerifier {
  private final DevicePool pool;
  private final SignatureColumns columns;
  private final boolean allowHighS;
  private final boolean der;

  SignatureVerifier(DevicePool pool, boolean allowHighS, boolean der) {
    this.pool = pool;
    this.allowHighS = allowHighS;
    this.der = der;
    columns = new SignatureColumns(pool);
  }

  /**
   * Returns a copy whose ECDSA verification accepts an s above half of the group order, as SEC 1
   * does. By default it is invalid, as in libsecp256k1, since anyone can make it from the low one.
   */
  public SignatureVerifier withHighSAllowed() {
    return new SignatureVerifier(pool, true, der);
  }

  /**
   * Returns a copy whose ECDSA verification takes signatures in the strict DER of BIP 66, without
   * Bitcoin's last byte for the hash type. Any other encoding makes its row invalid.
   */
  public SignatureVerifier withDer() {
    return new SignatureVerifier(pool, allowHighS, true);
  }

  /** Like {@link #verifyEcdsaInto(Points, ByteRows, ByteRows, Verdicts)}, into new memory. */
  public Verdicts verifyEcdsa(Points keys, ByteRows hashes, ByteRows signatures) {
    return ecdsa(ecdsaKeys(keys), hashes, signatures, newVerdicts(keys.count()));
  }

  /** Like {@link #verifyEcdsaInto(ByteRows, ByteRows, ByteRows, Verdicts)}, into new memory. */
  public Verdicts verifyEcdsa(ByteRows keys, ByteRows hashes, ByteRows signatures) {
    return ecdsa(columns.ecdsaKeys(keys), hashes, signatures, newVerdicts(keys.count()));
  }

  /**
   * Verifies ECDSA signatures of 32-byte hashes, overwrites {@code out} with the verdicts, and
   * returns it. A signature is r and then s, 32 big-endian bytes each, unless {@link #withDer}.
   *
   * @throws IllegalArgumentException if the keys are x-only, since ECDSA needs their Y
   */
  public Verdicts verifyEcdsaInto(Points keys, ByteRows hashes, ByteRows signatures, Verdicts out) {
    ecdsa(ecdsaKeys(keys), hashes, signatures, out.column());
    return out;
  }

  /**
   * Like {@link #verifyEcdsaInto(Points, ByteRows, ByteRows, Verdicts)}, for keys that are told
   * apart by length: compressed, uncompressed or raw, in any mix.
   */
  public Verdicts verifyEcdsaInto(
      ByteRows keys, ByteRows hashes, ByteRows signatures, Verdicts out) {
    ecdsa(columns.ecdsaKeys(keys), hashes, signatures, out.column());
    return out;
  }

  private static Column ecdsaKeys(Points keys) {
    if (keys.encoding().equals(PointEncoding.X_ONLY)) {
      throw new IllegalArgumentException("An ECDSA key needs its Y, so it cannot be x-only");
    }
    return keys.column("keys");
  }

  private Verdicts ecdsa(Column keys, ByteRows hashes, ByteRows signatures, Column out) {
    requireCounts(countOf(keys), "keys", signatures);
    requireCounts(hashes.count(), "hashes", signatures);
    requireRoom(out, signatures);
    run(
        Batch.of(
            new EcdsaVerification(allowHighS),
            keys,
            columns.hashes(hashes),
            der
                ? columns.derSignaturesOf(hashes, signatures)
                : columns.signaturesOf(hashes, signatures, SIGNATURE_BYTES),
            out));
    return Verdicts.wrap(out.memory());
  }

  /** Like {@link #verifySchnorrInto(Points, ByteRows, ByteRows, Verdicts)}, into new memory. */
  public Verdicts verifySchnorr(Points keys, ByteRows messages, ByteRows signatures) {
    return schnorr(schnorrKeys(keys), messages, signatures, newVerdicts(keys.count()));
  }

  /** Like {@link #verifySchnorrInto(ByteRows, ByteRows, ByteRows, Verdicts)}, into new memory. */
  public Verdicts verifySchnorr(ByteRows keys, ByteRows messages, ByteRows signatures) {
    return schnorr(columns.xOnlyKeys(keys), messages, signatures, newVerdicts(keys.count()));
  }

  /**
   * Verifies BIP 340 signatures of 64 bytes, overwrites {@code out} with the verdicts, and returns
   * it. A message may have any length up to 1 MiB. Rows of one length, 32 bytes, are the fastest.
   *
   * <p>A GPU first tries millions of rows as one equation with random weights, which an invalid row
   * passes with a chance of 2^-128. If that fails, each row is verified by itself.
   *
   * @throws IllegalArgumentException if the keys are not x-only, or a message is longer than that
   */
  public Verdicts verifySchnorrInto(
      Points keys, ByteRows messages, ByteRows signatures, Verdicts out) {
    schnorr(schnorrKeys(keys), messages, signatures, out.column());
    return out;
  }

  /**
   * Like {@link #verifySchnorrInto(Points, ByteRows, ByteRows, Verdicts)}, for keys as rows of 32
   * bytes.
   */
  public Verdicts verifySchnorrInto(
      ByteRows keys, ByteRows messages, ByteRows signatures, Verdicts out) {
    schnorr(columns.xOnlyKeys(keys), messages, signatures, out.column());
    return out;
  }

  private static Column schnorrKeys(Points keys) {
    if (!keys.encoding().equals(PointEncoding.X_ONLY)) {
      throw new IllegalArgumentException("A BIP 340 key is x-only, not " + keys.encoding());
    }
    return keys.column("keys");
  }

  private Verdicts schnorr(Column keys, ByteRows messages, ByteRows signatures, Column out) {
    requireCounts(countOf(keys), "keys", signatures);
    requireCounts(messages.count(), "messages", signatures);
    requireRoom(out, signatures);
    ListColumns list = messages.list("messages", 1, 0);
    run(
        Batch.of(
            new SchnorrVerification(),
            keys,
            list.offsets(),
            list.items(),
            columns.ofWidth("signatures", signatures, SIGNATURE_BYTES),
            out));
    return Verdicts.wrap(out.memory());
  }

  /** Like {@link #recoverInto}, into new memory as raw points. */
  public Points recover(ByteRows hashes, ByteRows signatures) {
    Points out = Points.allocate(signatures.count(), collectedMemory());
    recover(hashes, signatures, formatOf(out), out.column("signers").asFresh());
    return out;
  }

  /**
   * Finds the key that made each ECDSA signature of a 32-byte hash, overwrites {@code out} with the
   * keys in its encoding, and returns it. A signature has 65 bytes: r, s, and a byte v that is 0,
   * 1, 27 or 28. A high s is accepted, as by libsecp256k1 and Ethereum's {@code ecrecover}.
   *
   * <p>A row that no key signed is marked for {@link Points#isMarkedInvalid}. Most wrong signatures
   * are some other key's, so a signer means nothing until it is compared with the expected one.
   */
  public Points recoverInto(ByteRows hashes, ByteRows signatures, Points out) {
    recover(hashes, signatures, formatOf(out), out.column("signers"));
    return out;
  }

  private static KeyFormat formatOf(Points points) {
    return new KeyFormat.AsPoint(points.encoding().codec());
  }

  /** Like {@link #recoverAddressesInto}, into new memory. */
  public Addresses recoverAddresses(ByteRows hashes, ByteRows signatures) {
    Addresses out =
        Addresses.allocatePayloads(signatures.count(), KeyType.ETHEREUM, collectedMemory());
    recover(hashes, signatures, out.format(), out.column().asFresh());
    return out;
  }

  /**
   * Like {@link #recoverInto}, for the 20 bytes of each signer's Ethereum address. A row that no
   * key signed is marked for {@link Addresses#isMarkedInvalid}.
   *
   * @throws IllegalArgumentException unless {@code out} holds payloads of {@link KeyType#ETHEREUM}
   */
  public Addresses recoverAddressesInto(ByteRows hashes, ByteRows signatures, Addresses out) {
    if (out.isText() || !out.type().equals(KeyType.ETHEREUM)) {
      throw new IllegalArgumentException(
          "Recovery gives ethereum payloads, not %s: recover the keys, and use an AddressEncoder"
              .formatted(out.format()));
    }
    recover(hashes, signatures, out.format(), out.column());
    return out;
  }

  private void recover(ByteRows hashes, ByteRows signatures, KeyFormat format, Column out) {
    requireCounts(hashes.count(), "hashes", signatures);
    requireRoom(out, signatures);
    run(
        Batch.of(
            new Recovery(format),
            columns.hashes(hashes),
            columns.signaturesOf(hashes, signatures, Recovery.RECOVERABLE_BYTES),
            out));
  }

  private void run(Batch batch) {
    BatchRun.run(pool, batch, OnInvalid.MARK);
  }

  private Column newVerdicts(long count) {
    return Verdicts.allocate(count, collectedMemory()).column().asFresh();
  }

  private SegmentAllocator collectedMemory() {
    return (bytes, _) -> pool.hostMemory().allocateResults(bytes);
  }

  private static long countOf(Column column) {
    return column.memory().byteSize() / column.width();
  }

  private static void requireCounts(long count, String name, ByteRows signatures) {
    if (count != signatures.count()) {
      throw new IllegalArgumentException(
          "%d signatures need as many %s, not %d".formatted(signatures.count(), name, count));
    }
  }

  private static void requireRoom(Column out, ByteRows signatures) {
    if (countOf(out) != signatures.count()) {
      throw new IllegalArgumentException(
          "The output has room for %d %s, not %d"
              .formatted(countOf(out), out.name(), signatures.count()));
    }
  }
}
