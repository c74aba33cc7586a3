/* The C interface of libsecpvanity: arithmetic and matching on one device at a time.
 *
 * The caller owns every buffer and gives its length. A call that can fail returns a status and, if
 * `error` is not null, leaves a message there. Calls on one engine may come from any thread and
 * take turns; closing a handle must not race with its use. Nothing here prints, aborts or calls
 * back, and every call leaves the thread's current CUDA context as it was.
 *
 * A struct that may grow starts with `size`, which the caller sets to its sizeof. Fields are only
 * ever appended, and zero in a new field asks for the old behaviour. So callers and libraries of
 * different ages work together:
 *
 *                            a struct that is read            a struct that is filled
 *   shorter than it is here  the missing fields are zero      only `size` bytes are written
 *   longer than it is here   refused unless the rest is zero  the rest is set to zero
 *
 * Every integer has a fixed width, so that one layout serves all 64-bit systems.
 */
#ifndef SECPVANITY_H
#define SECPVANITY_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Raised by any change that an older caller would misread. Additions keep it. */
#define SV_ABI_VERSION 1

uint32_t sv_abi_version(void);

#define SV_MAX_STRUCT_SIZE 4096 /* a larger `size` is taken for a field that was never set */

/* ---- Statuses ---- */

#define SV_OK 0
#define SV_INVALID_ARGUMENT 1
#define SV_NO_DEVICE 2     /* no such device, no driver, or a library built without CUDA */
#define SV_OUT_OF_MEMORY 3 /* even the smallest table and workspace do not fit */
#define SV_DEVICE_FAILED 4 /* the driver reported an error; close the engine */
#define SV_WRONG_RESULT 5  /* a result failed its check; distrust the device */

typedef struct sv_error {
  char message[256]; /* NUL-terminated; never holds a secret */
} sv_error;

/* ---- Devices and engines ---- */

/* A device is a GPU's ordinal, from 0, or one of these CPU paths. */
#define SV_CPU (-1)          /* the fastest path that this processor has */
#define SV_CPU_PORTABLE (-2) /* any processor */
#define SV_CPU_AVX2 (-3)     /* mulx and adx for the field, AVX2 for hashes */
#define SV_CPU_IFMA (-4)     /* AVX-512 IFMA */

typedef struct sv_device_info {
  uint32_t size;
  uint32_t processors;         /* multiprocessors of a GPU; 0 for the CPU */
  uint32_t compute_capability; /* 90 for 9.0; 0 for the CPU */
  uint64_t memory_bytes;       /* 0 for the CPU */
  char name[128];              /* the card's name; "portable", "avx2" or "ifma" for the CPU */
} sv_device_info;

/* Counts every card, usable or not. Gives at least 1, or SV_NO_DEVICE with the reason. */
int32_t sv_gpu_count(uint32_t* count, sv_error* error);

/* SV_NO_DEVICE, with the reason, for a GPU that is absent or too old, and for a CPU path that this
 * processor lacks. */
int32_t sv_device_describe(int32_t device, sv_device_info* info, sv_error* error);

/* The memory that nobody holds on a card at this moment. This starts CUDA on it. */
int32_t sv_gpu_free_memory(int32_t gpu, uint64_t* bytes, sv_error* error);

/* Gives 1 once the driver has reported an error that it never recovers from, such as an illegal
 * address or a kernel's timeout. The call that met it gave SV_DEVICE_FAILED, and opening another
 * engine will not help. Otherwise gives 0. */
uint32_t sv_cuda_needs_new_process(void);

#define SV_MAX_THREADS 1024
#define SV_MIN_MEMORY_BUDGET 67108864
#define SV_MIN_WINDOW_BITS 4
#define SV_MAX_WINDOW_BITS 26

typedef struct sv_engine_config {
  uint32_t size;
  int32_t device;
  uint32_t threads;       /* at least 1: a CPU's workers, or a GPU's staging copiers */
  uint32_t window_bits;   /* 0: tables follow the work ahead; else every table has this width */
  uint64_t memory_budget; /* bytes for tables and workspace; less is used if less is free */
} sv_engine_config;

typedef struct sv_engine sv_engine;

/* Opens a device and runs known-answer tests on it. */
int32_t sv_engine_open(const sv_engine_config* config, sv_engine** engine, sv_error* error);

/* Accepts null. Searches that are still open keep the device until they are closed too. */
void sv_engine_close(sv_engine* engine);

/* The bytes of tables and workspace that the engine holds now. */
int32_t sv_engine_memory(sv_engine* engine, uint64_t* bytes, sv_error* error);

/* Page-locked host memory, not zeroed and aligned to 256 bytes, that every GPU copies directly.
 * It belongs to no engine; `gpu` only names the card whose context does the locking. */
int32_t sv_pinned_allocate(int32_t gpu, uint64_t bytes, void** memory, sv_error* error);
int32_t sv_pinned_free(int32_t gpu, void* memory, sv_error* error);

/* ---- Batches ---- */

/* Coordinates are big-endian. Infinity is all 0x00 and an invalid row all 0xFF, in each. */
#define SV_ENCODING_RAW 0               /* 64 bytes: X, Y */
#define SV_ENCODING_COMPRESSED 1        /* 33 bytes: 02 or 03, X */
#define SV_ENCODING_UNCOMPRESSED 2      /* 65 bytes: 04, X, Y */
#define SV_ENCODING_X_ONLY 3            /* 32 bytes: X; as input, the point with even Y */
#define SV_ENCODING_RAW_LITTLE_ENDIAN 4 /* 64 bytes: X, Y, each with its bytes reversed */

/* What an address encodes, without version or checksum. An invalid row is all 0xFF. */
#define SV_PAYLOAD_KEY_HASH 16    /* 20 bytes: HASH160 of the compressed key; P2PKH and P2WPKH */
#define SV_PAYLOAD_P2SH_P2WPKH 17 /* 20 bytes: HASH160 of the P2WPKH script */
#define SV_PAYLOAD_P2TR 18        /* 32 bytes: X of the output key, with no script (BIP 86) */
#define SV_PAYLOAD_ETHEREUM 19    /* 20 bytes */

/* An address in ASCII. An invalid row is all 0xFF. The job's constants end with the network. */
#define SV_TEXT_P2PKH 32       /* 35 bytes, padded with zeros; network: a version byte */
#define SV_TEXT_P2SH_P2WPKH 33 /* the same */
#define SV_TEXT_P2WPKH 34   /* 40 + n bytes; network: a human-readable part of n = 1 to 8 bytes */
#define SV_TEXT_P2TR 35     /* 60 + n bytes; the same network */
#define SV_TEXT_ETHEREUM 36 /* 42 bytes, in EIP-55 case; no network */

/* The outputs of a transaction, in a scan. */
#define SV_OUTPUT_X 0              /* 32 bytes */
#define SV_OUTPUT_PREFIX 1         /* the first 8 of those */
#define SV_OUTPUT_PREFIX_INTEGER 2 /* those 8, read as big-endian, in a uint64_t */

/* The keys that a scan looks for: each spend key, alone and plus each label's point. */
#define SV_TARGET_POINTS 0   /* raw points; each adds to the time of every row */
#define SV_TARGET_PREFIXES 1 /* as SV_OUTPUT_PREFIX_INTEGER, in rising order; needs SV_OUTPUT_X */
#define SV_MAX_TARGETS 1048576

#define SV_ALLOW_INFINITY 1 /* an input point of all zeros is infinity, not invalid */
/* No branch, address or loop count depends on a scalar. "multiply-base", "multiply-points",
 * "linear-combination" and "scan" take this, and any other job is SV_INVALID_ARGUMENT. */
#define SV_CONSTANT_TIME 2
#define SV_ALLOW_HIGH_S 4 /* an ECDSA signature's s may be above half of the order */

#define SV_MAX_LIST_BYTES 1048576 /* in one row */
#define SV_MAX_PLANTED_ROWS 4

/* One value of a fixed width for each row, back to back. This struct never grows.
 *
 * A list gives each row any number of items, in two columns. The first has rows + 1 offsets of type
 * uint32_t, which never fall: row i has the items from offset i up to offset i + 1. The second has
 * exactly the items from the first offset up to the last. If the first column is empty, the items
 * are divided equally among the rows. */
typedef struct sv_column {
  void* data;
  uint64_t length;   /* in bytes */
  uint32_t format;   /* one of the codes above, where the job names a choice; otherwise 0 */
  uint32_t reserved; /* 0 */
} sv_column;

/* A job computes each row of its output column from that row of its input columns.
 *
 * "multiply-base"       constants: base point B, addend A; inputs: scalars k.
 *                       Gives the points A + k[i] * B.
 * "multiply-points"     constants: addend A; inputs: scalars k, points P.
 *                       Gives the points A + k[i] * P[i].
 * "linear-combination"  constants: base point B, addend A; inputs: scalars a, scalars b, points P,
 *                       points Q. Gives the points A + a[i] * B + b[i] * P[i] + Q[i]. A term is
 *                       left out if its columns are empty.
 * "addresses"           constants: the network, for a text; inputs: points.
 *                       Gives points, payloads or texts.
 * "derive"              constants: a point, its chain code (32 bytes), an index (4 bytes,
 *                       big-endian), then the network for a text; no inputs. Row i is the BIP 32
 *                       child at index + first_row + i, which must be below 2^31. Gives points,
 *                       payloads or texts. A child that BIP 32 calls invalid is an invalid row.
 * "verify-ecdsa"        inputs: points (not X alone), hashes (32 bytes), signatures (r, s: 64).
 *                       Gives a byte: 1 if the signature is valid, and else 0.
 * "verify-schnorr"      inputs: points (X alone), messages (a list of bytes), signatures (64
 *                       bytes). Gives the same byte, by BIP 340.
 * "recover"             inputs: hashes, signatures (r, s and a byte v: 0, 1, 27 or 28). Gives the
 *                       signers as points or SV_PAYLOAD_ETHEREUM, and an invalid row if none
 *                       signed.
 * "scan"                inputs: one scan key, the targets (SV_TARGET_*) for all rows, tweak points,
 *                       outputs (a list of SV_OUTPUT_*). Gives a byte: 1 if an output may be the
 *                       first (k = 0) that BIP 352 pays to a target, 0 if none is, and 0xFF if the
 *                       tweak point is invalid. Only 8 bytes of X are compared, so confirm each 1.
 *
 * A point among the constants is raw, and all zeros stand for infinity; any other that is not on
 * the curve is SV_INVALID_ARGUMENT. Scalars are 32 bytes, big-endian, taken modulo the group order.
 * A column of scalars that holds exactly one serves every row. An output overlaps no other column.
 * Every point that is computed is checked against the curve equation. */
typedef struct sv_job {
  uint32_t size;
  uint32_t flags;      /* SV_CONSTANT_TIME, and SV_ALLOW_*, which concern input columns alone */
  char name[32];       /* NUL-terminated */
  uint64_t rows;       /* 0 only builds the job's table for `work_ahead` */
  uint64_t first_row;  /* of these rows in the caller's whole batch, for jobs over indices */
  uint64_t work_ahead; /* rows expected with these constants after this call; affects only speed */
  const uint8_t* constants;
  uint64_t constants_length;
  const sv_column* inputs;
  const sv_column* outputs;
  uint32_t input_count;
  uint32_t output_count;
  /* A verdict cannot be checked against the curve equation. So the caller may give rows whose
   * results it knows. They join every chunk, and a different result is SV_WRONG_RESULT. `planted`
   * has a column for each input and then each output, laid out as that one is. It is empty where
   * that one is empty or serves every row. "derive" takes none. A GPU may first try all the rows of
   * a large "verify-schnorr" in one equation, which the host checks. That pass plants none. */
  const sv_column* planted;
  uint64_t planted_rows;
} sv_job;

typedef struct sv_batch_report {
  uint32_t size;
  uint64_t invalid_count; /* rows whose input was refused; their results are all 0xFF */
  uint64_t first_invalid; /* the lowest such row, if there is one; the call's first row is 0 */
  uint64_t kernel_nanos;  /* time during which arithmetic ran, without the copies around it */
} sv_batch_report;

/* Streams any number of rows through fixed device memory, with copies and kernels overlapped.
 * Whether it succeeds or fails, nothing writes to the outputs once it has returned. */
int32_t sv_run_job(sv_engine* engine, const sv_job* job, sv_batch_report* report, sv_error* error);

/* results[i] = addend + scalars[i] * (points[i], else base, else G). */
typedef struct sv_batch {
  uint32_t size;
  uint32_t flags;
  uint64_t count;
  uint64_t work_ahead; /* rows expected on this base point after these; sizes the table */
  const uint8_t* scalars;
  uint64_t scalars_length; /* 32 * count, or 32 for one scalar that serves every row */
  const uint8_t* points;   /* null, or an input point for each row */
  uint64_t points_length;
  uint32_t points_encoding;
  uint32_t results_encoding;
  uint8_t* results;
  uint64_t results_length;
  const uint8_t* base;   /* null, or one raw point; not with `points` */
  const uint8_t* addend; /* null, or one raw point */
} sv_batch;

/* Runs "multiply-base" or "multiply-points". Here a base point or an addend of all zeros needs
 * SV_ALLOW_INFINITY too. */
int32_t sv_multiply(sv_engine* engine, const sv_batch* batch, sv_batch_report* report,
                    sv_error* error);

/* ---- Searches ---- */

#define SV_MAX_STATES 1048576
#define SV_MAX_TRANSITIONS 16777216
#define SV_MAX_FILTER_BITS 24

#define SV_FACTORY_HASHES_SALT 1 /* CREATE2 gets Keccak-256(guard || salt) in place of the salt */
#define SV_FACTORY_USES_PROXY 2  /* CREATE3: the address is that of the new contract's first one */
#define SV_MAX_SALT_PREFIX 24

/* A complete deterministic automaton over a key's whole text, fixed start and end included.
 * It starts in state 0, and the text matches if the last state accepts. */
typedef struct sv_search_config {
  uint32_t size;
  uint32_t state_count;
  uint32_t class_count; /* 1 to 128 */
  /* The filter has a bit for each value of a payload's first `filter_bits` bits, read big-endian:
   * bit v % 8 of byte v / 8. A clear bit says that no such payload matches. */
  uint32_t filter_bits;
  char scheme[32];             /* NUL-terminated: "ssh", "p2pkh", ... */
  uint8_t classes[128];        /* ASCII character -> class */
  const uint32_t* transitions; /* [state * class_count + class] -> state */
  uint64_t transitions_length; /* in entries */
  const uint8_t* accepting;    /* [state] -> 0 or 1 */
  uint64_t accepting_length;
  const uint8_t* filter;
  uint64_t filter_length; /* (2^filter_bits + 7) / 8 */
  /* Null, or a split key's public share as 64 bytes, X then Y, big-endian: on secp256k1, or on
   * edwards25519 for the schemes that step on curve25519. The other schemes refuse one. */
  const uint8_t* share;
  /* p2pkh, p2sh-p2wpkh: a version byte. Empty means mainnet's.
   * p2wpkh, p2tr: a human-readable part of up to 8 lower-case letters. Empty means "bc".
   * create2: a byte of SV_FACTORY_* flags, a byte n, the factory's address (20 bytes), the hash of
   *   the init code (32; with a proxy, of the proxy's), the first n bytes of every salt, and last
   *   the guard, of 0, 20, 32 or 64 bytes.
   * The other schemes refuse any. */
  const uint8_t* parameters;
  uint64_t parameters_length;
} sv_search_config;

typedef struct sv_search sv_search;

int32_t sv_search_open(sv_engine* engine, const sv_search_config* config, sv_search** search,
                       sv_error* error);
void sv_search_close(sv_search* search); /* accepts null */

/* A step tests the candidates of a number of independent seeds, which the fields below call bases.
 * Seed b is the first 32 bytes of SHA-512(secret || b as 8 bytes, big-endian). Its candidates are
 * related to each other, so the caller must release at most one of them.
 *
 * ssh, ssh-fingerprint, solana: `member` runs from 0 to span - 1. The ed25519 seed of RFC 8032 is
 *   the seed with `member`, big-endian, XORed into its last four bytes.
 * create2: the salt is that same value, with its first bytes replaced by the prefix.
 * curve25519: `member` runs over +-1 to +-span. The scalar is the seed, little-endian and clamped,
 *   plus 8 * member. With a share, the seed keeps only bits 3 to 198, and the point is
 *   share + scalar * B.
 * secp256k1: `member` likewise. With P = [share +] (seed as big-endian + member) * G, the key is
 *   whichever of +-lambda^(variant % 3) * P has a Y of parity variant / 3. lambda is 5363ad4c...
 *   Variants are 0 to 5; for nostr 0 to 2; for p2tr 0, and the key is the internal one. */
typedef struct sv_hit {
  uint32_t base; /* the seed's index */
  int32_t member;
  uint32_t variant;
  /* The bytes that the text encodes, without version or checksum, padded with zeros: a public
   * key, a hash or an address. For ssh, solana and onion the sign of x (bit 7 of byte 31) is not
   * computed: it is clear here, and a hit is a key that matches with either sign. */
  uint8_t payload[32];
} sv_hit;

#define SV_MAX_HITS 65536
#define SV_MAX_STEP_CANDIDATES 68719476736

typedef struct sv_step {
  uint32_t size;
  uint32_t span;       /* 0 lets the device choose; it lowers any other value that is too large */
  uint64_t candidates; /* about how many to test, from 1; the report gives the exact number */
  uint64_t work_ahead; /* candidates expected after these; sizes the table */
  uint8_t secret[32];  /* fresh for every step */
  sv_hit* hits;        /* filled in no particular order */
  uint64_t hits_capacity;
  /* For ethereum, create, create2 and nostr, a hit's payload must also have this many zeros. */
  uint32_t least_zero_bits;  /* at its start */
  uint32_t least_zero_bytes; /* anywhere in its first 20 bytes */
} sv_step;

typedef struct sv_step_report {
  uint32_t size;
  uint32_t bases; /* the number of seeds */
  uint32_t span;
  uint64_t tested;
  uint64_t matched;      /* may exceed the capacity: the hits beyond it are dropped */
  uint64_t kernel_nanos; /* without the time to build a table */
} sv_step_report;

int32_t sv_search_step(sv_search* search, const sv_step* step, sv_step_report* report,
                       sv_error* error);

#ifdef __cplusplus
}
#endif

/* Programs may rely on this header to declare the hooks too. */
#include "secpvanity_testing.h"

#endif
