// The layers of a picture, from the bottom up.
#pragma once

#include "display/frame_view.hpp"
#include "picture/picture.hpp"

namespace navsim::toolkit {

void draw_ground(Picture& picture, const Frame& frame);
/// Rooms, props, doors, links and exits.
void draw_fixtures(Picture& picture, const Frame& frame);
/// NPCs and bugs, and with `with_paths` each NPC's path and destination.
void draw_agents(Picture& picture, const FrameView& view, bool with_paths);
/// A path query's start and goal, and the path that was found.
void draw_path(Picture& picture, const PathQuery& query, const Path& path);

}  // namespace navsim::toolkit
