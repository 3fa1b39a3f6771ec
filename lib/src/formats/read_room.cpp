// Reads a scenario's `rooms`, and the blueprint files that they name.
#include <algorithm>
#include <map>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "formats/reader.hpp"

namespace navsim {
namespace {

constexpr std::string_view kRoomPlaces = "room places";

/// Ignores unknown keys, because level editors store their own data in a blueprint.
class BlueprintReader {
 public:
  explicit BlueprintReader(Node root)
      : root_(root),
        width_(whole(root, Field("gridWidth").in(3, kMaxMapSide))),
        depth_(whole(root, Field("gridDepth").in(3, kMaxMapSide))) {}

  [[nodiscard]] Room read() const {
    Room room{.area = {0, 0, width_ - 1, depth_ - 1}, .walled = true};
    root_.try_read("", [&] { room.name = text(root_, "name"); });
    if (const std::optional<Node> center = optional_key(root_, "walkableCenter")) {
      center->try_read("", [&] { room.center = cell(*center); });
    }
    for (const Node door : entries(root_, "doorPositions")) {
      door.try_read("doors", [&] { add_door(room, door); });
    }
    if (const std::optional<Node> points = optional_key(root_, "interactionPoints")) {
      for (const std::string_view kind : {"work", "coffee", "sleep"}) {
        for (const Node point : entries(*points, kind)) {
          point.try_read("", [&] { add_point(room, kind, cell(point)); });
        }
      }
    }
    static_cast<void>(required_key(root_, "placements"));
    for (const Node placement : entries(root_, "placements")) {
      placement.try_read("", [&] { add_placement(room, placement); });
      if (room.props.size() > kMaxPropsInRoom) {
        placement.fail(fmt::format("a room holds at most {} props", kMaxPropsInRoom));
      }
    }
    return room;
  }

 private:
  static std::optional<Node> optional_key(Node object, std::string_view key) {
    if (!object.is(NodeKind::kMap)) {
      object.fail(fmt::format("expected an object here, with keys such as `{}`", key));
    }
    const std::optional<Node> value = object.find_even_null(lower_case(key));
    if (!value) {
      refuse_typo(object, key);
    }
    return value && value->is(NodeKind::kNull) ? std::nullopt : value;
  }

  /// `key` is absent. A key that is one letter away from it is taken for a typo, and not for an editor's data.
  static void refuse_typo(Node object, std::string_view key) {
    constexpr std::size_t kShortestChecked = 4;
    for (std::size_t i = 0; key.size() >= kShortestChecked && i < object.size(); ++i) {
      const std::string_view other = object.key(i).text();
      if (other.size() <= key.size() + 1 && edit_distance(other, lower_case(key)) == 1) {
        object.key(i).fail(fmt::format("unknown key {}; did you mean `{}`?", shown(other), key));
      }
    }
  }

  static Node required_key(Node object, std::string_view key) {
    const std::optional<Node> value = optional_key(object, key);
    if (!value) {
      object.fail(fmt::format("`{}` is missing; add it", key));
    }
    return *value;
  }

  static std::int32_t whole(Node object, const Field& field) {
    return NodeReader().as<std::int32_t>(required_key(object, field.name), field);
  }

  static std::string text(Node object, std::string_view key) {
    const std::optional<Node> value = optional_key(object, key);
    return value ? NodeReader().as<std::string>(*value, Field(key)) : "";
  }

  static std::vector<Node> entries(Node object, std::string_view key) {
    const std::optional<Node> list = optional_key(object, key);
    if (list && !list->is(NodeKind::kList)) {
      fail_as(*list, Field(key), "a list");
    }
    return list ? list->items() : std::vector<Node>();
  }

  [[nodiscard]] Cell cell(Node object) const {
    return {whole(object, Field("x").in(0, width_ - 1)), whole(object, Field("z").in(0, depth_ - 1))};
  }

  static void add_once(std::vector<Cell>& cells, Node node, Cell cell) {
    if (cells.size() >= kMaxPropsInRoom) {
      node.fail(fmt::format("a room has at most {} doors, and as many points of each kind", kMaxPropsInRoom));
    }
    if (std::ranges::count(cells, cell) == 0) {
      cells.push_back(cell);
    }
  }

  void add_point(Room& room, std::string_view kind, Cell point) const {
    for (const auto& [name, points] :
         {std::pair{"work", &room.work}, {"coffee", &room.coffee}, {"sleep", &room.sleep}}) {
      if (kind == name) {
        add_once(*points, root_, point);
      }
    }
  }

  void add_door(Room& room, Node door) const {
    const auto facing = NodeReader().as<Direction>(required_key(door, "facing"), Field("facing"));
    const bool runs_east = facing == Direction::kNorth || facing == Direction::kSouth;
    const Cell first = cell(door);
    const Cell second{first.x + (runs_east ? 1 : 0), first.y + (runs_east ? 0 : 1)};
    const bool is_in_wall =
        runs_east ? first.y == 0 || first.y == depth_ - 1 : first.x == 0 || first.x == width_ - 1;
    if (!is_in_wall || second.x >= width_ || second.y >= depth_) {
      door.fail(fmt::format("this entry of `doorPositions` faces {}, so both its cells must lie in the {} wall",
                            name_of(facing), runs_east ? "north or south" : "east or west"));
    }
    add_once(room.doors, door, first);
    add_once(room.doors, door, second);
  }

  static void warn_unless_known(Node object, std::string_view key, std::span<const std::string_view> known,
                                std::string_view consequence) {
    const std::string value = text(object, key);
    if (!trim(value).empty() && std::ranges::count(known, lower_case(trim(value))) == 0) {
      required_key(object, key)
          .warn(fmt::format("unknown {} {}, {}; use one of `{}`", key, shown(value), consequence,
                            fmt::join(known, "`, `")));
    }
  }

  void add_placement(Room& room, Node placement) const {
    const std::string type = lower_case(trim(text(placement, "type")));
    for (const std::string_view known : {"decoration", "interaction"}) {
      if (type != known && type.size() <= known.size() + 1 && edit_distance(type, known) == 1) {
        required_key(placement, "type")
            .fail(fmt::format("unknown type {}; did you mean `{}`?", shown(type), known));
      }
    }
    warn_unless_known(placement, "type", spellings("furniture", "decoration", "interaction"),
                      "so the prop is solid");
    Prop prop{.id = NodeReader().as<std::string>(required_key(placement, "propId"), Field("propId")),
              .at = cell(placement),
              .solid = type != "decoration"};
    if (trim(prop.id).empty()) {
      fail_as(required_key(placement, "propId"), Field("propId"), "a name");
    }
    if (type == "interaction") {
      warn_unless_known(placement, "interactionType", spellings("work", "coffee", "sleep"),
                        "so the point is left out");
      add_point(room, lower_case(trim(text(placement, "interactionType"))), prop.at);
      return;
    }
    if (const std::optional<Node> span = optional_key(placement, "span")) {
      const auto side = [&](std::string_view key, std::int32_t space) {
        const Field field = Field(key).in(1, space > kMaxPropSpan ? kMaxPropSpan : kMaxMapSide);
        return optional_key(*span, key) ? std::min(whole(*span, field), space) : 1;
      };
      prop.span = {side("w", width_ - prop.at.x), side("d", depth_ - prop.at.y)};
    }
    room.props.push_back(std::move(prop));
  }

  Node root_;
  std::int32_t width_;
  std::int32_t depth_;
};

class RoomReader {
 public:
  explicit RoomReader(const Document& scenario) : nodes_(scenario.expanded_nodes) {}

  void read(Node node, Room& room) {
    Keys keys(node, "rooms");
    if (!keys.take("blueprint")) {
      NodeReader().members(keys, room);
      finish_room(keys);
      return;
    }
    Keys own(node, "rooms");
    BlueprintKeys given;
    NodeReader().members(own, given);
    finish_room(own);
    room.id = given.id;
    if (!node.find_nearest("blueprint").is_faulty() || !given.blueprint.empty()) {
      room = load_blueprint(node.find_nearest("blueprint"));
      room.id = given.id;
      room.name = given.name.empty() ? room.name : given.name;
      const auto [x, y, z] = given.at;
      room.area = {x, y, x + room.area.x1, y + room.area.y1, z};
    }
  }

 private:
  struct Blueprint {
    Room room;
    std::size_t nodes;
  };

  static void finish_room(const Keys& keys) {
    if (!keys.finish()) {
      keys.node().poison(kRoomPlaces);
    }
  }

  /// Each use counts toward the scenario's nodes, as an alias does.
  const Room& load_blueprint(Node name) {
    const std::filesystem::path file = named_file(name);
    const auto [known, is_new] = blueprints_.try_emplace(std::filesystem::weakly_canonical(file));
    Blueprint& blueprint = known->second;
    if (is_new) {
      std::string text = read_file(file, kMaxScenarioBytes);
      bytes_ += text.size();
      if (bytes_ > kMaxScenarioBytes) {
        name.fail(fmt::format("the blueprints come to over the limit of {} MiB", kMaxScenarioBytes >> 20U));
      }
      Document document{.expanded_nodes = nodes_, .log = name.document().log};
      blueprint.room = read_blueprint(parse_yaml(document, std::move(text), file));
      std::ranges::move(document.warnings, std::back_inserter(name.document().warnings));
      blueprint.nodes = document.expanded_nodes - nodes_;
    }
    nodes_ += blueprint.nodes;
    if (nodes_ > kMaxNodes) {
      name.fail(fmt::format("with its blueprints written out, the scenario is over the limit of {} nodes",
                            kMaxNodes));
    }
    return blueprint.room;
  }

  std::map<std::filesystem::path, Blueprint> blueprints_;
  std::size_t nodes_;
  std::size_t bytes_ = 0;
};

}  // namespace

bool is_blueprint(Node root) {
  return (root.find("gridwidth") || root.find("placements")) && !root.find("ticks");
}

Room read_blueprint(Node root) { return BlueprintReader(root).read(); }

std::vector<Room> read_rooms(Node node) {
  if (node.size() > kMaxRooms) {
    node.fail(fmt::format("the list is over the limit of {} rooms", kMaxRooms));
  }
  RoomReader reader(node.document());
  std::vector<Room> rooms;
  for (const Node item : list_items(node, Field("rooms"))) {
    item.try_read("rooms", [&] { reader.read(item, rooms.emplace_back()); });
  }
  return rooms;
}

Map map_around(Node node, std::span<const Room> rooms) {
  if (node.skip_if_poisoned({"rooms", "blueprint", kRoomPlaces})) {
    return {};
  }
  if (rooms.empty()) {
    node.fail("`rooms` is empty and there is no `grid`; give one of them");
  }
  Map map{.width = 1, .height = 1};
  for (const Room& room : rooms) {
    map.width = std::max(map.width, room.area.x1 + 1);
    map.height = std::max(map.height, room.area.y1 + 1);
    map.levels = std::max(map.levels, room.area.z + 1);
  }
  const std::int64_t cells = std::int64_t{map.width} * map.height * map.levels;
  if (std::max({map.width, map.height, map.levels}) > kMaxMapSide || cells > kMaxMapCells) {
    node.fail(fmt::format("these rooms need a map over the limit of {} a side and {} cells", kMaxMapSide,
                          kMaxMapCells));
  }
  map.cells.assign(cells, '.');
  return map;
}

}  // namespace navsim
