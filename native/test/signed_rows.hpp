// Rows of BIP 340 signatures, which the model makes.
#pragma once

#include "tagged_hash.hpp"

namespace sv::test {

struct SchnorrRows {
  Bytes keys, messages, signatures, verdicts;
  std::vector<u32> offsets{7};  // They need not start at 0.

  // Adds a message of that length, signed by a small key with a small nonce.
  void add(const Device& device, u32 length, bool valid) {
    const Modulus& n = secp256k1_n;
    const auto with_even_y = [&](u64 small) {
      const Bytes point = times_g(device, Number::small(small));
      const Number k = Number::small(small);
      return std::pair(point[63] % 2 == 0 ? k : n.subtract({}, k), row_of(point, 0, 32));
    };
    const auto [secret, key] = with_even_y(3 + verdicts.size());
    const auto [nonce, r] = with_even_y(1000 + verdicts.size());
    Bytes message(length);
    for (u32 i = 0; i < length; i++) message[i] = i + verdicts.size();
    const Number e = tagged_hash("BIP0340/challenge", r + key + message);
    const Number s = n.add(nonce, n.multiply(e, secret));
    keys = keys + key;
    messages = messages + message;
    offsets.push_back(offsets.back() + length);
    signatures = signatures + r + bytes_of(valid ? s : n.add(s, Number::small(1)));
    verdicts.push_back(valid ? 1 : 0);
  }

  void append(const SchnorrRows& more) {
    keys = keys + more.keys;
    messages = messages + more.messages;
    signatures = signatures + more.signatures;
    verdicts = verdicts + more.verdicts;
    for (u32 i = 1; i < more.offsets.size(); i++) {
      offsets.push_back(offsets.back() + more.offsets[i] - more.offsets[i - 1]);
    }
  }

  std::vector<OwnedColumn> inputs() const {
    return {{keys, SV_ENCODING_X_ONLY}, {offsets_of(offsets)}, {messages}, {signatures}};
  }

  AnyJob job() const { return {"verify-schnorr", verdicts.size(), inputs()}; }

  void plant_in(AnyJob& job) const {
    job.planted_rows = verdicts.size();
    job.planted = inputs();
    job.planted.push_back({verdicts});
  }
};

}  // namespace sv::test
