/* flip new */
#pragma once
#include "cli/command.h"

exit_status run_new(const command *call);
