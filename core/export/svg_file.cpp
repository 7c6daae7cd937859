// Cairo's own SVG turns letters into outlines, which cannot be searched or edited.
#include <utf8.h>

#include <algorithm>
#include <cmath>
#include <format>

#include "core/base/text.h"
#include "core/export/vector_files.h"
#include "core/io/png_stream.h"
#include "core/overlay/painter.h"

namespace fieldscope {
namespace {

std::string svg_number(double value) {
  constexpr double farthest = 4e6;  // Past twice this, viewers' coordinates wrap round.
  return std::format("{}", std::round(std::clamp(value, -farthest, farthest) * 100) / 100 + 0.0);
}

// `role` is "fill" or "stroke".
std::string svg_paint(const char* role, Rgba colour) {
  const std::string solid = std::format(R"( {}="#{:02x}{:02x}{:02x}")", role, colour.r, colour.g, colour.b);
  return colour.a == 255 ? solid : std::format(R"({} {}-opacity="{:.3f}")", solid, role, colour.a / 255.0);
}

std::string svg_pen(Rgba colour, double width) {
  return std::format(R"({} stroke-width="{}")", svg_paint("stroke", colour), svg_number(width));
}

std::string svg_outline(const std::vector<Drawing::Path>& paths, bool are_closed) {
  std::string data;
  for (const Drawing::Path& path : paths) {
    if (path.empty()) continue;
    data += data.empty() ? "" : "\n";
    for (const PixelPoint& point : path)
      data += (&point == path.data() ? "M" : " ") + svg_number(point.x) + " " + svg_number(point.y);
    data += are_closed ? "Z" : path.size() == 1 ? "h0" : "";
  }
  return data;
}

// XML has no way to write control characters or the last two code points.
std::string xml_text(std::string_view text) {
  std::string safe;
  for (const char32_t letter : utf8::utf8to32(utf8::replace_invalid(text))) {
    if (letter == U'<' || letter == U'>' || letter == U'&') {
      safe += letter == U'<' ? "&lt;" : letter == U'>' ? "&gt;" : "&amp;";
    } else if (letter == U'π') {
      safe += R"(<tspan font-family="'DejaVu Sans', serif" font-style="normal">π</tspan>)";  // As in Glyphs.
    } else {
      utf8::append(letter < U' ' ? U' ' : letter == 0xFFFE || letter == 0xFFFF ? U'\uFFFD' : letter, safe);
    }
  }
  return safe;
}

class SvgWriter {
 public:
  explicit SvgWriter(const ByteSink& append) : append_(append) {}

  void write(const Page& page) {
    const auto [width, height] = page.size;
    put(R"(<?xml version="1.0" encoding="UTF-8"?>)");
    put(R"(<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{2}" height="{3}")"
        R"( viewBox="0 0 {0} {1}" fill="none" fill-rule="evenodd" stroke-linecap="round" stroke-linejoin="round")"
        R"( font-family="Ubuntu, Arial, Helvetica, 'DejaVu Sans', sans-serif">)",
        width, height, svg_number(width * Page::usual_dpi / page.dpi), svg_number(height * Page::usual_dpi / page.dpi));
    if (page.background) put(R"(<rect width="{}" height="{}"{}/>)", width, height, svg_paint("fill", *page.background));
    // Figures that are pasted into one web page share their names.
    const auto [x, y, across, down] = page.area;
    const std::string area = std::format("area-{}-{}-{}-{}", x, y, across, down);
    put(R"(<clipPath id="{}"><rect x="{}" y="{}" width="{}" height="{}"/></clipPath>)", area, x, y, across, down);
    put(R"svg(<g clip-path="url(#{})">)svg", area);
    for (const Page::Sheet& sheet : page.within) std::visit(*this, sheet);
    put("</g>");
    for (const Page::Sheet& sheet : page.above) std::visit(*this, sheet);
    put("</svg>");
  }

  void operator()(const Drawing& drawing) {
    put("<g{}>", drawing.opacity < 1 ? std::format(R"( opacity="{:.3f}")", drawing.opacity) : "");
    for (const Drawing::Mark& mark : drawing.marks) std::visit(*this, mark);
    put("</g>");
  }

  void operator()(const Page::Image& image) {
    const auto [x, y, width, height] = image.box;
    std::vector<Rgba> pixels = image.pixels;
    std::ranges::transform(pixels, pixels.begin(), unpremultiplied<Rgba>);
    const bool has_alpha = std::ranges::any_of(pixels, [](Rgba pixel) { return pixel.a < 255; });
    std::string png;
    PngStream([&](std::string_view bytes) { png += bytes; }, {width, height}, {}, has_alpha).add_rows(pixels);
    put(R"(<image x="{}" y="{}" width="{}" height="{}" xlink:href="data:image/png;base64,{}"/>)", x, y, width, height,
        base64(png));
  }

  void operator()(const Drawing::Stroke& stroke) {
    if (stroke.paths.empty() || stroke.colour.a == 0) return;
    std::string dashes;
    for (const float length : stroke.dashes) dashes += (dashes.empty() ? "" : " ") + svg_number(length);
    put(R"(<path{}{} d="{}"/>)", svg_pen(stroke.colour, stroke.width),
        dashes.empty() ? "" : std::format(R"( stroke-dasharray="{}")", dashes), svg_outline(stroke.paths, false));
  }

  void operator()(const Drawing::Fill& fill) {
    if (!fill.outlines.empty())
      put(R"(<path{} d="{}"/>)", svg_paint("fill", fill.colour), svg_outline(fill.outlines, true));
  }

  void operator()(const Drawing::Dot& dot) {
    put(R"(<circle cx="{}" cy="{}" r="{}"{}{}/>)", svg_number(dot.centre.x), svg_number(dot.centre.y),
        svg_number(dot.radius), svg_paint("fill", dot.colour),
        dot.rim_width > 0 ? svg_pen(dot.rim_colour, dot.rim_width) : "");
  }

  void operator()(const Drawing::Label& label) {
    const std::vector<Typeset::Run> runs = phrases(label.text.runs);
    const auto put_ink = [&](const std::string& paint, Rgba colour, float wider) {
      for (const Typeset::Run& run : runs) put_run(run, label.pen, paint);
      for (const Typeset::Stroke& rule : label.text.strokes) {
        Drawing::Path path;
        for (const glm::vec2 point : rule.points) path.push_back(label.pen + PixelPoint(point));
        (*this)(Drawing::Stroke{{path}, colour, rule.thickness + wider});
      }
    };
    if (label.is_turned)
      put(R"svg(<g transform="rotate(-90 {} {})">)svg", svg_number(label.pen.x), svg_number(label.pen.y));
    if (label.rim_width > 0 && label.rim_colour.a > 0)
      put_ink(svg_pen(label.rim_colour, 2 * label.rim_width) + R"( aria-hidden="true")", label.rim_colour,
              2 * label.rim_width);
    put_ink(svg_paint("fill", label.colour), label.colour, 0);
    if (label.is_turned) put("</g>");
  }

 private:
  template <class... Values>
  void put(std::format_string<Values...> line, Values&&... values) {
    append_(std::format(line, std::forward<Values>(values)...) + "\n");
  }

  float width_of(const Typeset::Run& run) {
    return painter_.type_settings(run.em, 0).width_of(run.text, run.style, run.em);
  }

  // Joins words that were set one by one, so that a title is one piece of text.
  std::vector<Typeset::Run> phrases(const std::vector<Typeset::Run>& words) {
    constexpr float tolerance = 0.02F;  // In ems.
    std::vector<Typeset::Run> joined;
    const auto joins = [&](Typeset::Run& before, const Typeset::Run& word, const char* gap) {
      Typeset::Run longer = before;
      longer.text += gap;
      if (word.em != before.em || word.style != before.style || word.pen.y != before.pen.y ||
          std::abs(longer.pen.x + width_of(longer) - word.pen.x) > tolerance * word.em)
        return false;
      before.text = longer.text + word.text;
      return true;
    };
    for (const Typeset::Run& word : words) {
      if (joined.empty() || !(joins(joined.back(), word, "") || joins(joined.back(), word, " ")))
        joined.push_back(word);
    }
    return joined;
  }

  // With its length given, it keeps its place in a viewer that lacks the font.
  void put_run(const Typeset::Run& run, PixelPoint pen, const std::string& paint) {
    const bool is_italic = run.style == FontStyle::italic || run.style == FontStyle::bold_italic;
    const bool is_bold = run.style == FontStyle::bold || run.style == FontStyle::bold_italic;
    const std::string length =
        std::format(R"( textLength="{}" lengthAdjust="spacingAndGlyphs")", svg_number(width_of(run)));
    put(R"(<text x="{}" y="{}" font-size="{}"{}{}{}{}>{}</text>)", svg_number(pen.x + run.pen.x),
        svg_number(pen.y + run.pen.y), svg_number(run.em), is_italic ? R"( font-style="italic")" : "",
        is_bold ? R"( font-weight="bold")" : "", paint, run.text.size() > 1 ? length : "", xml_text(run.text));
  }

  const ByteSink& append_;
  Painter painter_;
};

}  // namespace

void write_svg(const ByteSink& append, const Page& page) { SvgWriter(append).write(page); }

}  // namespace fieldscope
