#include "rooms/targets.hpp"

#include <algorithm>
#include <charconv>
#include <functional>
#include <map>
#include <tuple>

#include "rooms/phrase.hpp"

namespace navsim {
namespace {

/// The ways to match a prop's name, from the strictest to the loosest.
enum class Tier : std::uint8_t { kExact, kEveryWord, kSubstring, kOverlap };

/// How well a name matches: a score, then a tie-breaker. The score is zero for no match.
using Fit = std::pair<double, std::size_t>;

Words without_filler(Words words) {
  if (!std::ranges::all_of(words, is_filler)) {
    std::erase_if(words, is_filler);
  }
  return words;
}

/// The score is the fraction of words in common. Ties go to the match with more letters in those words.
Fit overlap_of(const Words& nouns, const Words& name) {
  Words shared = without_filler(name);
  const std::size_t longer = std::max({shared.size(), nouns.size(), std::size_t{1}});
  std::erase_if(shared, [&](const std::string& word) { return std::ranges::count(nouns, word) == 0; });
  return {static_cast<double>(shared.size()) / static_cast<double>(longer), joined(shared).size()};
}

Fit fit_of(Tier tier, const Words& nouns, const Words& name, double match_share) {
  constexpr std::size_t kShortestPart = 3;
  const auto is_in_name = [&](const std::string& word) { return std::ranges::count(name, word) > 0; };
  const std::string text = joined(nouns);
  if (tier == Tier::kOverlap) {
    const Fit fit = overlap_of(nouns, name);
    return fit.first >= match_share ? fit : Fit();
  }
  const bool fits = is_same_name(nouns, name) ||
                    (tier >= Tier::kEveryWord && std::ranges::all_of(nouns, is_in_name)) ||
                    (tier == Tier::kSubstring && text.size() >= kShortestPart &&
                     joined(name).find(text) != std::string::npos);
  return {fits ? 1 : 0, 0};
}

/// Where the noun that says what a thing is ends: after "desk" in "standing desk with monitor".
Words::const_iterator end_of_head(const Words& name) { return std::ranges::find(name, "with"); }

/// Whether the name fits the phrase by any rule.
bool may_fit(const Phrase& phrase, const Words& name, double match_share) {
  return !phrase.nouns.empty() && (fit_of(Tier::kSubstring, phrase.nouns, name, match_share).first > 0 ||
                                   fit_of(Tier::kOverlap, phrase.nouns, name, match_share).first > 0 ||
                                   (!phrase.whole_name.empty() && is_same_name(phrase.whole_name, name)));
}

Zone zone_at(const Target& target) {
  return zone_of(*target.room, in_room(*target.room, {target.spot.x0, target.spot.y0}));
}

/// Narrows the candidates by the phrase's "second", "nearest", "other" and so on. `all` must be in the order
/// that "second" counts in. With `must_choose`, the nearest wins if the phrase does not say which.
std::vector<Target> choose(std::vector<Target> all, const Phrase& phrase, Position from, bool must_choose) {
  if (phrase.index || phrase.pick == Pick::kLast) {
    const std::size_t index = phrase.index.value_or(all.size()) - 1;
    return index < all.size() ? std::vector{all[index]} : std::vector<Target>();
  }
  std::ranges::stable_sort(all, {}, [&](const Target& target) { return remoteness(target.spot, from); });
  if (all.empty()) {
    return all;
  }
  if (phrase.pick == Pick::kOther) {
    all.erase(all.begin());
    return all;
  }
  if (phrase.pick == Pick::kFarthest) {
    return {all.back()};
  }
  return must_choose || phrase.pick == Pick::kNearest ? std::vector{all.front()} : all;
}

Target place_target(const Room& room, std::string_view id, Cell cell) {
  return {&room, nullptr, std::string(id), area_of(cell), area_of(cell)};
}

/// The middle of a zone or, with `at_wall`, the zone's cell that is next to the room's walls.
Target zone_target(const Room& room, Zone zone, bool at_wall, std::string_view id) {
  const Area floor = floor_of(room);
  const auto along = [&](std::int32_t third, std::int32_t low, std::int32_t high) {
    return at_wall ? low + (high - low + 1) * third / 2 : low + (high - low + 1) * (2 * third + 1) / 6;
  };
  const auto number = static_cast<std::int32_t>(zone);
  const Cell cell{along(number % 3, floor.x0, floor.x1), along(number / 3, floor.y0, floor.y1), floor.z};
  return place_target(room, id, zone == Zone::kCenter ? middle_of(room) : nearest_in(floor, cell));
}

/// The props and places of one room, or of all.
class Candidates {
 public:
  Candidates(const TargetQuery& query, const Room* room, TargetType type)
      : query_(query), room_(room), type_(type) {
    for (const Room& each : room != nullptr ? std::span(room, 1) : std::span(query.layout.rooms)) {
      if (room_ == nullptr || remoteness(each.area, query.at) < remoteness(room_->area, query.at)) {
        room_ = &each;
      }
      for (std::size_t i = 0; type != TargetType::kZone && i < each.props.size(); ++i) {
        add(each, each.props[i], words_of(each.props[i].id));
      }
    }
  }

  /// The props of all rooms whose names `is_wanted`, or which could be the clause's landmark.
  Candidates(const TargetQuery& query, const Clause& clause, const std::function<bool(const Words&)>& is_wanted)
      : query_(query), room_(nullptr), type_(TargetType::kProp) {
    const PropNames& all = query.layout.prop_names;
    std::map<std::string_view, const Words*> wanted;
    for (std::size_t i = 0; i < all.ids().size(); ++i) {
      const Words& name = all.words()[i];
      if (is_wanted(name) || (clause.landmark && may_fit(*clause.landmark, name, query.match_share))) {
        wanted.emplace(all.ids()[i], &name);
      }
    }
    for (const Room& each : wanted.empty() ? std::span<const Room>() : std::span(query.layout.rooms)) {
      for (const Prop& prop : each.props) {
        if (const auto found = wanted.find(prop.id); found != wanted.end()) {
          add(each, prop, *found->second);
        }
      }
    }
  }

  [[nodiscard]] std::span<const Words> names() const { return names_; }

  /// Whether a prop has this name, or is a thing of this kind, as a writing desk is a "desk".
  [[nodiscard]] bool has_a(const Words& nouns) const {
    return std::ranges::any_of(names_, [&](const Words& name) {
      const auto head = end_of_head(name);
      return is_same_name(nouns, name) || (nouns.size() == 1 && head != name.begin() && nouns[0] == head[-1]);
    });
  }

  [[nodiscard]] std::vector<Target> find(const Clause& clause) const {
    if (clause.landmark) {
      if (const std::vector<Target> marks = find(*clause.landmark, query_.at, true); !marks.empty()) {
        const Area& mark = marks.front().spot;
        return find(clause.subject,
                    {(mark.x0 + mark.x1) * (kCell / 2), (mark.y0 + mark.y1) * (kCell / 2), mark.z}, true);
      }
    }
    return find(clause.subject, query_.at, false);
  }

  /// The prop whose name shares the most words with the text of a `say`. One shared word is enough only if it
  /// is the name's main noun, or follows "the" or "some". So "the server" mentions a server rack, but "standing
  /// by" does not mention a standing desk.
  [[nodiscard]] std::vector<Target> mentioned(const Words& words, const Phrase& phrase) const {
    const auto fit = [&](const Words& name) {
      const auto with = end_of_head(name);
      const auto is_telling = [&](const std::string& word) {
        return (with != name.begin() && word == with[-1]) ||
               !std::ranges::search(words, Words{"the", word}).empty() ||
               !std::ranges::search(words, Words{"som", word}).empty();
      };
      Words shared = name;
      std::erase_if(shared,
                    [&](const std::string& word) { return std::ranges::count(phrase.nouns, word) == 0; });
      const bool is_named = shared.size() > 1 || std::ranges::any_of(shared, is_telling);
      return is_named ? Fit(shared.size(), shared.size() == name.size() ? 1 : 0) : Fit();
    };
    Phrase which = phrase;
    which.index.reset();  // A number in conversation seldom means "the Nth one".
    return choose(best(which, fit), which, query_.at, true);
  }

  [[nodiscard]] std::vector<Target> position(std::string_view text) const {
    const Words words = words_of(text);
    std::vector<std::int32_t> numbers;
    for (const std::string& word : words) {
      if (std::int16_t number = 0;
          std::from_chars(word.data(), word.data() + word.size(), number).ec == std::errc()) {
        numbers.push_back(number);
      }
    }
    if (room_ == nullptr || numbers.size() != 2 || text.find('-') != std::string_view::npos) {
      return {};
    }
    const Cell cell = on_map(*room_, {numbers[0], numbers[1]});
    return room_->area.contains(cell) ? std::vector{place_target(*room_, "position", cell)}
                                      : std::vector<Target>();
  }

 private:
  void add(const Room& room, const Prop& prop, Words name) {
    props_.push_back({&room, &prop, prop.id, footprint(room, prop), footprint(room, prop)});
    names_.push_back(std::move(name));
  }

  template <class Rate>
  [[nodiscard]] std::vector<Target> best(const Phrase& phrase, const Rate& rate) const {
    std::vector<Target> found;
    Fit best_fit;
    for (std::size_t i = 0; i < props_.size(); ++i) {
      const Fit fit = phrase.allows(zone_at(props_[i])) ? rate(names_[i]) : Fit();
      if (fit > best_fit) {
        found.clear();
        best_fit = fit;
      }
      if (fit == best_fit && fit.first > 0) {
        found.push_back(props_[i]);
      }
    }
    return found;
  }

  [[nodiscard]] std::vector<Target> find(const Phrase& phrase, Position from, bool must_choose) const {
    if (phrase.nouns.empty()) {
      return choose(places(phrase), phrase, from, true);
    }
    const auto by_name = [&](Tier tier, const Words& nouns) {
      const auto fit = [&](const Words& name) { return fit_of(tier, nouns, name, query_.match_share); };
      return choose(best(phrase, fit), phrase, from, must_choose);
    };
    std::vector<Target> found = by_name(Tier::kExact, phrase.nouns);
    if (found.empty() && phrase.nouns.size() == 1 &&
        is_one_of(phrase.nouns[0], "door doorway exit entrance leave outside")) {
      found = choose(doors(phrase), phrase, from, true);
    }
    for (const Tier tier : {Tier::kEveryWord, Tier::kSubstring, Tier::kOverlap}) {
      found = found.empty() ? by_name(tier, phrase.nouns) : found;
    }
    // Last resort: a prop's full name matches, however many other words the request has.
    return found.empty() && !phrase.whole_name.empty() ? by_name(Tier::kExact, phrase.whole_name) : found;
  }

  [[nodiscard]] bool offers_places() const { return room_ != nullptr && type_ != TargetType::kProp; }

  [[nodiscard]] std::vector<Target> doors(const Phrase& phrase) const {
    std::vector<Target> found;
    for (const Doorway& doorway : offers_places() ? doorways_of(query_.grid, *room_) : std::vector<Doorway>()) {
      if (const Target door{room_, nullptr, "door", doorway.gap, doorway.inside};
          phrase.allows(zone_at(door))) {
        found.push_back(door);
      }
    }
    return found;
  }

  [[nodiscard]] std::vector<Target> places(const Phrase& phrase) const {
    std::vector<Target> found;
    for (std::int32_t number = 0; offers_places() && phrase.names_place() && number < 9; ++number) {
      const auto zone = static_cast<Zone>(number);
      const bool has_direction = phrase.column || phrase.row;
      bool is_meant = number == 3 * phrase.row.value_or(1) + phrase.column.value_or(1);
      if (phrase.says_corner) {
        is_meant = phrase.allows(zone);
      } else if (!has_direction && !phrase.says_center) {
        is_meant = number % 2 == 1;  // Any wall.
      }
      if (is_meant) {
        const bool is_any_corner = phrase.says_corner && !has_direction;
        found.push_back(zone_target(*room_, zone, phrase.says_corner || phrase.says_wall,
                                    is_any_corner ? "corner" : name_of(zone)));
      }
    }
    return found;
  }

  const TargetQuery& query_;
  const Room* room_;  ///< The room for doors and zones: the searched room, or the nearest if all are searched.
  TargetType type_;
  std::vector<Target> props_;
  std::vector<Words> names_;
};

/// The clauses of a request, with the topic filled in where one says only "the other one".
std::vector<Clause> clauses_about(const Words& words, std::span<const Words> names, const Words& topic) {
  std::vector<Clause> clauses = clauses_of(words, names);
  for (Clause& clause : clauses) {
    Phrase& subject = clause.subject;
    if (subject.nouns.empty() &&
        (subject.says_one || (!subject.names_place() && subject.pick == Pick::kOther))) {
      subject.nouns = topic;
    }
  }
  return clauses;
}

/// The props of other rooms that the words give the exact name of, unless the room itself has such a thing.
std::optional<Finding> find_exact_elsewhere(const TargetQuery& query, const Words& words,
                                            const Candidates& local) {
  const std::span<const Words> names = query.layout.prop_names.words();
  for (Clause& clause : clauses_about(words, names, query.topic)) {
    const std::vector<Target> nearby = local.find(clause);
    Phrase& subject = clause.subject;
    const auto is_exact = [&](const Words& name) { return is_same_name(subject.nouns, name); };
    // A name among other words counts too, but one such word is less than any fit in the room itself.
    if (std::ranges::none_of(names, is_exact) && (nearby.empty() || subject.whole_name.size() > 1)) {
      subject.nouns = subject.whole_name;
    }
    const bool is_place = !nearby.empty() && nearby.front().prop == nullptr;
    if (!is_place && !subject.nouns.empty() && std::ranges::any_of(names, is_exact) &&
        !local.has_a(subject.nouns)) {
      std::vector<Target> found = Candidates(query, clause, is_exact).find(clause);
      std::erase_if(found, [&](const Target& one) { return !is_exact(words_of(one.id)); });
      if (!found.empty()) {
        return Finding{query.room, std::move(found), subject.nouns};
      }
    }
    if (!nearby.empty()) {
      break;
    }
  }
  return std::nullopt;
}

std::vector<Target> find_outside(const TargetQuery& query, const Words& words, const Room* searched) {
  for (const Clause& clause : clauses_about(words, query.layout.prop_names.words(), query.topic)) {
    const auto fits = [&](const Words& name) { return may_fit(clause.subject, name, query.match_share); };
    std::vector<Target> found = Candidates(query, clause, fits).find(clause);
    std::erase_if(found, [&](const Target& target) { return target.room == searched; });
    if (!found.empty()) {
      return found;
    }
  }
  return {};
}

}  // namespace

Finding find_target(const TargetQuery& query, std::string_view text, TargetType type) {
  constexpr auto kZones = names_of(Zone{});
  Words words = words_of(text);
  const Room* named = take_room(words, query.layout, query.room);
  Finding finding{named != nullptr ? named : query.room, {}, {}};
  const Candidates candidates(query, finding.room, type);
  if (type == TargetType::kPosition) {
    finding.targets = candidates.position(text);
    return finding;
  }
  if (words.size() == 1 && words[0].size() == 1 && std::ranges::count(kZones, words[0]) > 0) {
    constexpr std::array kSides{"north", "east", "south", "west"};
    words[0] = *std::ranges::find(kSides, words[0][0], [](const char* side) { return *side; });
  }
  const bool has_other_props = finding.room != nullptr && type != TargetType::kZone;
  if (has_other_props && named == nullptr && query.search == RoomSearch::kEverywhere) {
    if (std::optional<Finding> exact = find_exact_elsewhere(query, words, candidates)) {
      return std::move(*exact);
    }
  }
  bool names_anything = false;
  for (const Clause& clause : clauses_about(words, candidates.names(), query.topic)) {
    const Phrase& subject = clause.subject;
    names_anything = names_anything || !subject.nouns.empty() || subject.names_place();
    finding.targets = candidates.find(clause);
    if (!finding.targets.empty()) {
      finding.topic = subject.nouns;
      return finding;
    }
  }
  if (named != nullptr && !names_anything && type != TargetType::kProp) {
    finding.targets = {zone_target(*named, Zone::kCenter, false, "center")};
  } else if (has_other_props) {
    finding.elsewhere = find_outside(query, words, finding.room);
  }
  return finding;
}

std::optional<Target> find_mention(const TargetQuery& query, std::string_view text) {
  Words words = words_of(text);
  const Room* named = take_room(words, query.layout, query.room);
  const Candidates candidates(query, named != nullptr ? named : query.room, TargetType::kProp);
  for (const Clause& clause : clauses_of(words, candidates.names())) {
    for (const Phrase& phrase : {clause.subject, clause.landmark.value_or(Phrase())}) {
      if (const std::vector<Target> found = candidates.mentioned(words, phrase); !found.empty()) {
        return found.front();
      }
    }
  }
  return std::nullopt;
}

}  // namespace navsim
