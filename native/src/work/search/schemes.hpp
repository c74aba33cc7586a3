// Every kind of key: a source of candidates, joined to a text.
#pragma once

#include <tuple>

#include "hash/address_payloads.hpp"
#include "text/base58.hpp"
#include "text/base64.hpp"
#include "text/bech32.hpp"
#include "text/eip55.hpp"
#include "text/onion.hpp"
#include "work/search/ed25519_seed_sources.hpp"
#include "work/search/salt_source.hpp"
#include "work/search/walk_sources.hpp"

namespace sv {

struct Ssh {
  static constexpr const char* name = "ssh";
  using Source = Ed25519SeedsWithoutSign;
  using Text = SshKeyText;
};

struct SshFingerprint {
  static constexpr const char* name = "ssh-fingerprint";
  using Source = Ed25519SeedsWithSign;
  using Text = Base64Text;

  template <class Word>
  SV_INLINE static Bytes32<Word> payload(const Bytes32<Word>& key) {
    // The blob of RFC 8709: the length 11, "ssh-ed25519", the length 32, the key.
    Word blob[16] = {splat<Word>(11U), splat<Word>(0x7373682dU), splat<Word>(0x65643235U),
                     splat<Word>(0x35313900U), splat<Word>(32U << 8)};
    place_bytes<19>(blob, key);
    return sha256<51>(blob);
  }
};

struct Solana {
  static constexpr const char* name = "solana";
  using Source = Ed25519SeedsWithoutSign;
  using Text = Base58KeyText;
};

struct Onion {
  static constexpr const char* name = "onion";
  using Source = WalkOnEdwards;
  using Text = OnionText;
};

struct WireGuard {
  static constexpr const char* name = "wireguard";
  using Source = WalkOnMontgomery;
  using Text = PaddedBase64Text;
};

struct Age {
  static constexpr const char* name = "age";
  static constexpr char head[] = "age1";
  using Source = WalkOnMontgomery;
  using Text = Bech32KeyText<head>;
};

// HASH160 of the compressed key.
struct KeyHash {
  using Source = WalkOnSecp256k1<Reads::x_and_parity>;

  template <class Word>
  SV_INLINE static Bytes32<Word> payload(const Bytes32<Word>& x, u32 odd) {
    return key_hash(x, splat<Word>(odd));
  }
};

struct P2pkh : KeyHash {
  static constexpr const char* name = "p2pkh";
  static constexpr u8 mainnet_version = 0;
  using Text = Base58CheckText;
};

struct P2shP2wpkh : KeyHash {
  static constexpr const char* name = "p2sh-p2wpkh";
  static constexpr u8 mainnet_version = 5;
  static constexpr bool hashes_twice = true;
  using Text = Base58CheckText;

  template <class Word>
  SV_INLINE static Bytes32<Word> payload(const Bytes32<Word>& x, u32 odd) {
    return nested_script_hash(KeyHash::payload(x, odd));
  }
};

struct P2wpkh : KeyHash {
  static constexpr const char* name = "p2wpkh";
  using Text = SegwitText<0, 20>;
};

struct P2tr {
  static constexpr const char* name = "p2tr";
  using Source = TweakedWalk;
  using Text = SegwitText<1, 32>;

  template <class Word>
  SV_INLINE static Bytes32<Word> tweak(const Bytes32<Word>& x) {
    return taproot_tweak(x);
  }
};

struct Ethereum {
  static constexpr const char* name = "ethereum";
  static constexpr bool scored = true;
  using Source = WalkOnSecp256k1<Reads::x_and_y>;
  using Text = Eip55Text;

  template <class Word>
  SV_INLINE static Bytes32<Word> payload(const Bytes32<Word>& x, const Bytes32<Word>& y) {
    return ethereum_address(x, y);
  }
};

// The first contract that a key's account creates.
struct Create : Ethereum {
  static constexpr const char* name = "create";

  template <class Word>
  SV_INLINE static Bytes32<Word> payload(const Bytes32<Word>& x, const Bytes32<Word>& y) {
    return create_address(ethereum_address(x, y), 0);
  }
};

// CREATE3 is this too, with a factory that uses a proxy.
struct Create2 {
  static constexpr const char* name = "create2";
  static constexpr bool scored = true;
  using Source = SaltSource;
  using Text = Eip55Text;
};

struct Nostr {
  static constexpr const char* name = "nostr";
  static constexpr bool scored = true;
  static constexpr char head[] = "npub1";
  using Source = WalkOnSecp256k1<Reads::x>;
  using Text = Bech32KeyText<head>;
};

using Schemes = std::tuple<Ssh, SshFingerprint, Solana, Onion, WireGuard, Age, P2pkh, P2wpkh, P2tr,
                           Ethereum, Nostr, P2shP2wpkh, Create, Create2>;

}  // namespace sv
