// NumPy's format: a magic string, a version, a Python dictionary that describes the array, and its raw numbers.
#include <algorithm>
#include <charconv>
#include <format>
#include <utility>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/image/make_image.h"
#include "core/image/read_image.h"

namespace fieldscope {
namespace {

struct Header {
  char kind;     // NumPy's letter: b, i, u, f or c.
  size_t bytes;  // Of one number; a complex item has two.
  bool is_big_endian, is_column_major;
  std::vector<u64> shape;
};

[[noreturn]] void refuse_header(std::string_view part) {
  throw BadInput(std::format("the .npy header is damaged: its {} cannot be read", part));
}

u64 bits_at(const char* at, size_t bytes, bool is_big_endian) {
  u64 bits = 0;
  for (size_t index = 0; index < bytes; ++index) bits = bits << 8 | u8(at[is_big_endian ? index : bytes - 1 - index]);
  return bits;
}

// What follows the key and its colon.
std::string_view entry(std::string_view dictionary, std::string_view key) {
  const size_t colon = dictionary.find(':', dictionary.find(key));
  if (colon == std::string_view::npos) refuse_header(key);
  return trimmed(dictionary.substr(colon + 1));
}

std::vector<u64> read_shape(std::string_view text) {
  const size_t end = text.find(')');
  if (!text.starts_with('(') || end == std::string_view::npos) refuse_header("shape");
  std::vector<u64> shape;
  for (const std::string_view part : split(text.substr(1, end - 1), ',')) {
    const std::string_view digits = trimmed(part);
    if (digits.empty()) continue;
    if (std::from_chars(digits.begin(), digits.end(), shape.emplace_back()).ec != std::errc()) refuse_header("shape");
  }
  return shape;
}

Header read_header(std::string_view dictionary) {
  std::string_view type = entry(dictionary, "descr");
  if (type.starts_with('[')) throw BadInput("the array holds records, and an image needs plain numbers");
  if (type.empty()) refuse_header("descr");
  type = type.substr(1, type.find(type[0], 1) - 1);
  const bool is_big_endian = type.starts_with('>');
  if (type.find_first_of("<>|=") == 0) type.remove_prefix(1);
  if (std::ranges::count(split("b1 i1 i2 i4 i8 u1 u2 u4 u8 f2 f4 f8 c8 c16", ' '), type) == 0) {
    throw BadInput("the array's type is " + quoted_excerpt(type) +
                   ", and an image needs integers, floats or complex numbers of up to 64 bits a part");
  }
  const std::string_view order = entry(dictionary, "fortran_order");
  if (!order.starts_with("True") && !order.starts_with("False")) refuse_header("fortran_order");
  return {type[0], std::stoul(std::string(type.substr(1))) / (type[0] == 'c' ? 2 : 1), is_big_endian,
          order.starts_with("True"), read_shape(entry(dictionary, "shape"))};
}

double number_at(const char* at, const Header& header) {
  return number_in(bits_at(at, header.bytes, header.is_big_endian), header.kind, header.bytes);
}

}  // namespace

Image decode_npy(std::string_view bytes) {
  const auto take = [&](size_t count) {
    if (count > bytes.size()) throw BadInput("the .npy file is truncated within its header");
    return std::exchange(bytes, bytes.substr(count)).substr(0, count);
  };
  const int version = u8(take(8)[6]);
  if (version < 1 || version > 3) throw BadInput(std::format("version {} of the .npy format is unknown", version));
  const std::string_view length = take(version == 1 ? 2 : 4);
  const Header header = read_header(take(bits_at(length.data(), length.size(), false)));
  if (header.shape.size() != 2) {
    throw BadInput(std::format("the array is {}-D, and an image must be 2-D", header.shape.size()));
  }
  const bool is_complex = header.kind == 'c';
  validate_image_size(header.shape[1], header.shape[0], is_complex ? ImageKind::complex : ImageKind::grey);
  const Size size{int(header.shape[1]), int(header.shape[0])};
  const size_t item_bytes = header.bytes * (is_complex ? 2 : 1);
  if (bytes.size() < size.pixels() * item_bytes) {
    throw BadInput(std::format("the .npy file is truncated: its {}x{} numbers need {} bytes, and it has {}", size.width,
                               size.height, size.pixels() * item_bytes, bytes.size()));
  }

  const auto part = [&](size_t offset) {
    std::vector<double> values;
    values.reserve(size.pixels());
    for (size_t row = 0; row < header.shape[0]; ++row) {
      for (size_t column = 0; column < header.shape[1]; ++column) {
        const size_t item = header.is_column_major ? column * size.height + row : values.size();
        values.push_back(number_at(bytes.data() + item * item_bytes + offset, header));
      }
    }
    return values;
  };
  return image_from_values(size, part(0), is_complex ? part(header.bytes) : std::vector<double>());
}

}  // namespace fieldscope
