#include "device/adb/pictures.h"

#include <png.h>

#include <algorithm>
#include <vector>

namespace capuchin {
namespace {

constexpr png_uint_32 max_side = 8192;
constexpr std::uint32_t grey = 0xff444444;

struct Image {
  int width = 0;
  int height = 0;
  std::vector<std::uint32_t> pixels;

  std::uint32_t& at(int x, int y) {
    return pixels[static_cast<std::size_t>(y) * static_cast<std::size_t>(width) +
                  static_cast<std::size_t>(x)];
  }

  template <typename Visit>
  void for_each_in(const Rect& area, Visit visit) {
    for (int y = std::max(area.top, 0); y < std::min(area.bottom, height); ++y) {
      for (int x = std::max(area.left, 0); x < std::min(area.right, width); ++x) visit(at(x, y));
    }
  }
};

std::optional<Image> decoded(std::string_view png) {
  png_image header{.version = PNG_IMAGE_VERSION};
  if (png_image_begin_read_from_memory(&header, png.data(), png.size()) == 0) return std::nullopt;
  if (header.width > max_side || header.height > max_side) {
    png_image_free(&header);
    return std::nullopt;
  }
  header.format = PNG_FORMAT_RGBA;
  Image image{static_cast<int>(header.width), static_cast<int>(header.height),
              std::vector<std::uint32_t>(std::size_t{header.width} * header.height)};
  if (png_image_finish_read(&header, nullptr, image.pixels.data(), 0, nullptr) == 0)
    return std::nullopt;
  return image;
}

std::string encoded(const Image& image) {
  png_image header{.version = PNG_IMAGE_VERSION,
                   .width = static_cast<png_uint_32>(image.width),
                   .height = static_cast<png_uint_32>(image.height),
                   .format = PNG_FORMAT_RGBA};
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(header);
  std::string png(size, '\0');
  png.resize(
      png_image_write_to_memory(&header, png.data(), &size, 0, image.pixels.data(), 0, nullptr) == 0
          ? 0
          : size);
  return png;
}

// Each byte is the mean of its like in two pixels.
std::uint32_t mean(std::uint32_t one, std::uint32_t other) {
  return (one & other) + (((one ^ other) & 0xfefefefe) >> 1);
}

Image halved(Image image) {
  Image half{image.width / 2, image.height / 2};
  for (int y = 0; y + 1 < image.height; y += 2) {
    for (int x = 0; x + 1 < image.width; x += 2)
      half.pixels.push_back(mean(mean(image.at(x, y), image.at(x + 1, y)),
                                 mean(image.at(x, y + 1), image.at(x + 1, y + 1))));
  }
  return half;
}

}  // namespace

Picture framed(std::string_view png, const Framing& framing) {
  std::optional<Image> image = decoded(png);
  if (!image) return {};
  // The system's bars are not the app's.
  const Rect content{0, image->height / 12, image->width, image->height - image->height / 12};
  const std::uint32_t colour = image->at(0, content.top);
  bool blank = true;
  image->for_each_in(content, [&](std::uint32_t pixel) { blank = blank && pixel == colour; });
  for (const Rect& area : framing.hidden)
    image->for_each_in(area, [](std::uint32_t& pixel) { pixel = grey; });
  return {encoded(framing.half_size ? halved(*image) : *image), blank};
}

}  // namespace capuchin
