// A script in place of an agent. A real one would send the same bytes over a socket or a pipe.
#ifndef SAMPLE_AGENT_H
#define SAMPLE_AGENT_H

#include <ima2ui.h>

// Describes the surface "bay".
void agent_greet(ima2ui_client* client);
void agent_answer(ima2ui_client* client, const ima2ui_message* message);

#endif
