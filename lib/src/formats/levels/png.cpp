#include "formats/levels/png.hpp"

#include <algorithm>
#include <csetjmp>
#include <functional>
#include <string>

#include <fmt/format.h>
#include <png.h>

#include "formats/levels/element.hpp"
#include "formats/levels/level.hpp"
#include "formats/text.hpp"

namespace navsim::levels {
namespace {

/// libpng's simplified API would be shorter, but it always corrects for gamma, which changes the colours.
class PngDecoder {
 public:
  PngDecoder(std::string_view bytes, std::filesystem::path file)
      : rest_(bytes),
        file_(std::move(file)),
        png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error, on_warning)),
        info_(png_create_info_struct(png_)) {}
  PngDecoder(const PngDecoder&) = delete;
  PngDecoder& operator=(const PngDecoder&) = delete;
  ~PngDecoder() { png_destroy_read_struct(&png_, &info_, nullptr); }

  Picture decode() {
    if (info_ == nullptr) {
      throw std::bad_alloc();
    }
    guarded([&] {
      png_set_read_fn(png_, this, on_read);
      png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);  // check_size() has the better message.
      // Text and profiles may be compressed too. This skips all chunks but those that the pixels need.
      png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
      png_read_info(png_, info_);
    });
    Picture picture{.width = static_cast<std::int32_t>(png_get_image_width(png_, info_)),
                    .height = static_cast<std::int32_t>(png_get_image_height(png_, info_))};
    check_size(file_, picture.width, picture.height);
    picture.pixels.resize(static_cast<std::size_t>(picture.width) * picture.height);
    std::vector<png_bytep> rows;
    for (std::size_t first = 0; first < picture.pixels.size(); first += picture.width) {
      rows.push_back(reinterpret_cast<png_bytep>(&picture.pixels[first]));
    }
    guarded([&] {
      png_set_expand(png_);
      png_set_scale_16(png_);
      png_set_gray_to_rgb(png_);
      png_set_add_alpha(png_, 0xFF, PNG_FILLER_AFTER);
      png_set_interlace_handling(png_);
      png_read_update_info(png_, info_);
      png_read_image(png_, rows.data());
      png_read_end(png_, nullptr);
    });
    return picture;
  }

 private:
  /// libpng reports an error by a long jump, so `calls` may hold nothing that has a destructor.
  void guarded(const std::function<void()>& calls) {
    if (setjmp(png_jmpbuf(png_)) != 0) {  // NOLINT(modernize-avoid-setjmp-longjmp)
      fail_in(file_, fmt::format("the picture is damaged: {}", error_));
    }
    calls();
  }

  static void on_error(png_structp png, png_const_charp message) {
    static_cast<PngDecoder*>(png_get_error_ptr(png))->error_ = message;
    png_longjmp(png, 1);
  }
  static void on_warning(png_structp /*png*/, png_const_charp /*message*/) {}
  static void on_read(png_structp png, png_bytep out, std::size_t size) {
    std::string_view& rest = static_cast<PngDecoder*>(png_get_io_ptr(png))->rest_;
    if (size > rest.size()) {
      png_error(png, "the file is cut short");
    }
    std::copy_n(rest.begin(), size, out);
    rest.remove_prefix(size);
  }

  std::string_view rest_;
  std::filesystem::path file_;
  std::string error_;
  png_structp png_;
  png_infop info_;
};

}  // namespace

Picture read_png(const std::filesystem::path& file) {
  static_assert(sizeof(Pixel) == 4);
  const std::string bytes = read_file(file, kMaxLevelBytes);
  if (!bytes.starts_with("\x89PNG")) {
    fail_in(file, "this is not a PNG picture, whatever its name says; export it as PNG");
  }
  return PngDecoder(bytes, file).decode();
}

}  // namespace navsim::levels
