// What can be put on a picture.
#pragma once

#include "footage/shot.hpp"
#include "picture/picture.hpp"

namespace navsim::cli {

void draw_ground(Picture& picture, const Frame& frame);
/// Rooms, props, doors and exits.
void draw_fixtures(Picture& picture, const Frame& frame);
/// NPCs and bugs; with `courses` also where NPCs are going.
void draw_agents(Picture& picture, const Shot& shot, bool courses);
/// A query and its answer.
void draw_path(Picture& picture, const PathQuery& query, const Path& path);

}  // namespace navsim::cli
