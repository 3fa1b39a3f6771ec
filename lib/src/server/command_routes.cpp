// The routes that change the world.
#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "server/routes.hpp"

namespace navsim::toolkit {
namespace {

/// The scenario reader parses it, so that any command that gets through can be recorded and read again.
Command command_from(const Call& call, const Json& json) {
  try {
    return call.live.read_command(json.dump());
  } catch (const InputError& error) {
    throw without_place(error);
  }
}

/// The start of a command for the NPC that the request's `session_key` names. The route's room must exist.
Json command_for_npc(const Call& call, const Json& request, std::string_view kind) {
  const Json key = request.value("session_key", Json());
  if (!key.is_string() && !key.is_number_unsigned()) {
    throw InputError("`session_key` must be an NPC's name");
  }
  const std::string name = key.is_string() ? call.live.spelling_of(key.get<std::string>()) : key.dump();
  NpcId npc{};
  call.live.read([&](const World& world) {
    room_named(world, call.id);
    npc = npc_named(world, name);
  });
  return {{"do", kind}, {"npc", static_cast<std::uint32_t>(npc)}};
}

template <class Kind>
const Kind* event_in(const Receipt& receipt) {
  const auto found = std::ranges::find_if(
      receipt.events, [](const Event& event) { return std::holds_alternative<Kind>(event); });
  return found == receipt.events.end() ? nullptr : std::get_if<Kind>(&*found);
}

Reply rejection_reply(const CommandRejected& rejected) {
  int status = rejected.reason == Rejection::kNotFound ? 404 : 409;
  status = rejected.reason == Rejection::kBadValue || rejected.reason == Rejection::kOutsideMap ? 400 : status;
  return error_reply(status, name_of(rejected.reason), rejected.message);
}

/// A target that names only a room leads to its centre, so that sentence names the room.
std::string sentence_for(const BotNavigate& sent) {
  const std::string what =
      sent.prop_id == "center" ? "center of the " + display_name(sent.room_id) : sent.prop_name;
  std::string sentence =
      fmt::format("{} is {} the {}.", sent.session_key, sent.already_there ? "already at" : "going to", what);
  if (sent.matches) {
    std::vector<std::string_view> names(sent.matches->size());
    std::ranges::transform(*sent.matches, names.begin(), &PropMatch::name);
    sentence += fmt::format(" That is {}; the target also fits {}.", names.front(),
                            fmt::join(std::span(names).subspan(1), ", "));
  }
  return sentence;
}

Reply failure_reply(const BotNavigateFailed& failed) {
  Json reply{{"status", "error"}, {"error", name_of(failed.error)}, {"message", failed.message}};
  if (failed.error == NavigateError::kPropNotFound) {
    reply["available_props"] = failed.available_props;
  }
  for (const PropMatch& match : failed.matches) {
    reply["matches"].push_back({{"name", match.name}, {"zone", name_of(match.zone)}});
  }
  return json_reply(reply);
}

}  // namespace

Reply post_navigate(const Call& call) {
  const Json request = object_in(call.body);
  Json target = request.value("target", Json());
  Json type = request.value("target_type", Json());
  if (target.is_object() && target.contains("x") && target.contains("z")) {
    target = Json::array({target["x"], target["z"]});
  }
  if (target.is_array() && target.size() == 2 && target[0].is_number_integer() &&
      target[1].is_number_integer()) {
    target = target.dump();
    type = "position";
  }
  if (!target.is_string()) {
    throw InputError("`target` must be text, or a position [x, z]");
  }
  Json command = command_for_npc(call, request, Navigate::kName);
  command.update({{"room", call.id}, {"target", target}, {"target_type", type.is_null() ? Json("any") : type}});
  const Receipt receipt = call.live.submit(command_from(call, command));
  if (const auto* const failed = event_in<BotNavigateFailed>(receipt)) {
    return failure_reply(*failed);
  }
  const auto* const sent = event_in<BotNavigate>(receipt);
  if (sent == nullptr) {
    return rejection_reply(receipt.result.rejection.value());
  }
  return json_reply({{"status", sent->already_there ? "already_there" : "navigating"},
                     {"message", sentence_for(*sent)},
                     {"resolved_prop",
                      {{"propId", sent->prop_id},
                       {"displayName", sent->prop_name},
                       {"room", sent->room_id},
                       {"grid", sent->prop_grid},
                       {"zone", name_of(sent->zone)},
                       {"approach_cell", {sent->target_grid.x, sent->target_grid.z}}}}});
}

Reply post_stop(const Call& call) {
  const Receipt receipt =
      call.live.submit(command_from(call, command_for_npc(call, object_in(call.body), StopNavigation::kName)));
  if (!receipt.result.accepted()) {
    return rejection_reply(*receipt.result.rejection);
  }
  const bool was_going = event_in<BotNavigateCancel>(receipt) != nullptr;
  return json_reply(
      {{"status", was_going ? "stopped" : "not_navigating"},
       {"message", was_going ? "The navigation is cancelled." : "There was no navigation to cancel."}});
}

Reply post_command(const Call& call) {
  const Receipt receipt = call.live.submit(command_from(call, request_in(call, "do")));
  if (!receipt.result.accepted()) {
    return rejection_reply(*receipt.result.rejection);
  }
  std::vector<std::string> events(receipt.events.size());
  std::ranges::transform(receipt.events, events.begin(), [](const Event& event) { return to_json(event); });
  return {.body = fmt::format(R"({{"status":"ok","tick":{},"events":[{}]}})"
                              "\n",
                              receipt.tick, fmt::join(events, ","))};
}

}  // namespace navsim::toolkit
