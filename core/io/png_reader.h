// Runs libpng's reading calls, and turns its failures into BadInput.
#pragma once

#include <png.h>

#include <csetjmp>
#include <functional>
#include <string>
#include <utility>

#include "core/base/error.h"

namespace fieldscope {

class PngReader {
 public:
  // Fills a buffer with the next bytes, or returns false if there are too few.
  using Source = std::function<bool(char* out, size_t count)>;

  explicit PngReader(Source source) : source_(std::move(source)) {
    if (info_ == nullptr) throw std::bad_alloc();
    png_set_read_fn(png_, this, read);
  }
  PngReader(const PngReader&) = delete;
  ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

  // libpng leaves by longjmp when it fails, so `calls` must own nothing.
  template <class Calls>
  void attempt(const Calls& calls) {
    if (setjmp(png_jmpbuf(png_)) != 0) throw BadInput("the PNG is damaged: " + failure_);  // NOLINT(*-setjmp-longjmp)
    calls(png_, info_);
  }

 private:
  static void read(png_structp png, png_bytep out, size_t count) {
    const Source& source = static_cast<PngReader*>(png_get_io_ptr(png))->source_;
    if (!source(reinterpret_cast<char*>(out), count)) png_error(png, "the file is truncated");
  }
  static void fail(png_structp png, png_const_charp message) {
    static_cast<PngReader*>(png_get_error_ptr(png))->failure_ = message;
    png_longjmp(png, 1);
  }

  Source source_;
  std::string failure_;
  // Warnings are about chunks that hold no pixels.
  png_structp png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, this, fail, [](png_structp, png_const_charp) {});
  png_infop info_ = png_create_info_struct(png_);
};

}  // namespace fieldscope
