#pragma once

#include "codec/deflate/tokens.hpp"

// A deflate coder for filtered pixels, made for speed. A stream is made of pieces that know
// nothing of each other, so each can have its own thread. `data` needs `kDataMargin` on both sides.
namespace mode13::deflate {

/// Replaces `piece` with one block and, unless it `is_last`, an empty one that ends on a byte.
void compress_piece(ByteSpan data, bool is_last, Tokens& tokens, Bytes& piece);

/// Roughly how many bits `data` would take, less the block's header.
std::uint64_t estimate_bits(ByteSpan data, Tokens& tokens);

/// The Adler-32 of two pieces in a row, from their own.
std::uint32_t join_adler32(std::uint32_t first, std::uint32_t second, std::size_t second_size);

}  // namespace mode13::deflate
