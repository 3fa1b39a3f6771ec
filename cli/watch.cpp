#include "watch.hpp"

#include <algorithm>
#include <cstdio>
#include <thread>
#include <vector>

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

namespace navsim::cli {
namespace {

constexpr int kCaptionRows = 3;

int divide_up(int dividend, int divisor) { return (dividend + divisor - 1) / divisor; }

/// The levels side by side, shrunk to fit. A character is twice as tall as it is wide.
class Screen {
 public:
  Screen(const Map& map, int columns, int rows)
      : levels_(std::clamp(map.levels, 1, std::max(1, columns / 8))),
        cells_down_(divide_up(map.height, std::max(rows, 1))),
        halves_across_(
            std::max(cells_down_, divide_up(2 * map.width, std::max(1, (columns + 1) / levels_ - 1)))),
        level_width_(divide_up(2 * map.width, halves_across_) + 1),
        height_(divide_up(map.height, cells_down_)),
        glyphs_(static_cast<std::size_t>(level_width_) * levels_ * (height_ + 1)) {
    for (int z = 0; z < levels_; ++z) {
      for (int row = 0; row < height_; ++row) {
        for (int column = 0; column + 1 < level_width_; ++column) {
          at(column, row, z) = ground(map, column, row, z);
        }
      }
    }
  }

  void put(Position point, char symbol, Colour colour) {
    const std::int64_t half = (2 * std::int64_t{point.x} + kCell) / kCell;
    if (point.z < levels_) {
      const int row = point.y > (height_ * cells_down_ - 1) * std::int64_t{kCell} + kCell / 2
                          ? height_
                          : std::clamp(cell_of(point.y) / cells_down_, 0, height_ - 1);
      at(std::clamp(static_cast<int>(half / halves_across_), 0, level_width_ - 2), row, point.z) = {symbol,
                                                                                                    colour};
    }
  }

  [[nodiscard]] std::string text(std::string_view line_end) const {
    std::string out;
    const std::ptrdiff_t width = std::ptrdiff_t{level_width_} * levels_;
    for (auto row = glyphs_.begin(); row != glyphs_.end(); row += width) {
      for (auto glyph = row; glyph != row + width - 1;) {
        std::string run;
        const Colour colour = glyph->colour;
        for (; glyph != row + width - 1 && glyph->colour == colour; ++glyph) {
          run += glyph->symbol;
        }
        out += painted(run, colour);
      }
      out.erase(out.find_last_not_of(' ') + 1) += line_end;
    }
    return out;
  }

 private:
  struct Glyph {
    char symbol = ' ';
    Colour colour = Colour::kGrey;
  };

  Glyph& at(int column, int row, int z) {
    return glyphs_[(static_cast<std::size_t>(row) * levels_ + z) * level_width_ + column];
  }

  /// Of the cells under a character, up to 4 x 4 are looked at; a third of them being wall makes it wall.
  [[nodiscard]] Glyph ground(const Map& map, int column, int row, int z) const {
    int walls = 0;
    int seen = 0;
    char other = '.';
    const int last_x = std::min(map.width - 1, ((column + 1) * halves_across_ - 1) / 2);
    const int last_y = std::min(map.height, (row + 1) * cells_down_) - 1;
    for (int y = row * cells_down_; y <= last_y; y += divide_up(cells_down_, 4)) {
      for (int x = column * halves_across_ / 2; x <= last_x; x += divide_up(halves_across_, 8), ++seen) {
        const char cell = map.cells[(static_cast<std::size_t>(z) * map.height + y) * map.width + x];
        walls += cell == '#' ? 1 : 0;
        other = cell == '#' || cell == '.' ? other : cell;
      }
    }
    if (3 * walls >= seen) {
      return {'#', Colour::kBlue};
    }
    return {other == '.' && column % 2 == 1 ? ' ' : other, Colour::kGrey};
  }

  int levels_;
  int cells_down_;
  int halves_across_;
  int level_width_;
  int height_;
  std::vector<Glyph> glyphs_;
};

}  // namespace

Watch::Watch(std::string title, const World& world, Tick last_tick)
    : title_(std::move(title)), first_tick_(world.tick()), last_tick_(last_tick) {
  if (is_live_) {
    print("\033[2J\033[?25l");  // Clear the screen, and hide the cursor.
  }
  show(world);
}

Watch::~Watch() {
  if (is_live_) {
    static_cast<void>(std::fputs("\033[?25h", stdout));
  }
}

void Watch::show(const World& world) {
  constexpr Tick kStills = 4;
  constexpr int kStillColumns = 120;
  constexpr int kStillRows = 50;
  const Tick gap = std::max<Tick>(1, (last_tick_ - first_tick_ + kStills - 1) / kStills);
  if (is_live_) {
    animate(world);
  } else if ((world.tick() - first_tick_) % gap == 0 || world.tick() == last_tick_) {
    print(frame(world, kStillColumns, kStillRows) + '\n');
    flush_output();
  }
}

void Watch::animate(const World& world) {
  constexpr double kFrameSeconds = 1.0 / 30;
  const double due = static_cast<double>(world.tick() - first_tick_) / world.tick_rate();
  if (due < next_frame_ && world.tick() != last_tick_) {
    return;
  }
  next_frame_ = due + kFrameSeconds - 1e-6;
  std::this_thread::sleep_for(std::chrono::duration<double>(due - clock_.seconds()));
  winsize size{};
  const bool has_size = ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 && size.ws_row > 0;
  print("\033[H" + frame(world, (has_size ? size.ws_col : 80) - 1, has_size ? size.ws_row : 24) + "\033[J");
  flush_output();
}

std::string Watch::frame(const World& world, int columns, int rows) const {
  const std::string_view line_end = is_live_ ? "\033[K\n" : "\n";
  Screen screen(world.map(), columns, rows - kCaptionRows - 1);
  for (const Cell exit : world.all_exits()) {
    screen.put(centre_of(exit), 'X', Colour::kGreen);
  }
  for (const Door& door : world.doors()) {
    screen.put(centre_of(door.at), door.state == DoorState::kOpen ? '/' : '+', Colour::kMagenta);
  }
  for (const NamedLink& link : world.links()) {
    const char entrance = link.open ? 'O' : '0';
    screen.put(centre_of(link.to), link.one_way ? 'o' : entrance, Colour::kMagenta);
    screen.put(centre_of(link.from), entrance, Colour::kMagenta);
  }
  const std::string link_legend =
      world.links().empty() ? "" : fmt::format("  {} link", painted("O o 0", Colour::kMagenta));
  const std::vector<BugState> bugs = world.bugs();
  for (const BugState& bug : bugs) {
    screen.put(centre_of(bug.cell), '*', Colour::kYellow);
  }
  const std::vector<NpcState> npcs = world.npcs();
  for (const NpcState& npc : npcs) {
    screen.put(npc.pos, npc.stuck ? '?' : '@', npc.stuck ? Colour::kRed : Colour::kCyan);
  }
  const std::string caption = fmt::format(
      "{}  {:.1f} s  tick {} of {}  {}  {}", title_, static_cast<double>(world.tick()) / world.tick_rate(),
      world.tick(), last_tick_, counted(std::ssize(npcs), "NPC"), counted(std::ssize(bugs), "bug"));
  return fmt::format("{1}{0}{2}{3} NPC  {4} stuck  {5} bug  {6} exit  {7} door{8}{0}", line_end, caption,
                     screen.text(line_end), painted("@", Colour::kCyan), painted("?", Colour::kRed),
                     painted("*", Colour::kYellow), painted("X", Colour::kGreen),
                     painted("+ /", Colour::kMagenta), link_legend);
}

}  // namespace navsim::cli
