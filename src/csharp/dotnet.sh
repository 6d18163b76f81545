#!/usr/bin/env bash
# Runs the .NET SDK in .deps/dotnet. It sends nothing, leaves no process behind, and keeps its own files in build/.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
export DOTNET_ROOT=$root/.deps/dotnet/lib/dotnet DOTNET_CLI_HOME=$root/build/csharp/home
export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1
export DOTNET_GENERATE_ASPNET_CERTIFICATE=false DOTNET_ADD_GLOBAL_TOOLS_TO_PATH=false
export DOTNET_SKIP_WORKLOAD_INTEGRITY_CHECK=1 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 DOTNET_EnableDiagnostics=0
export DOTNET_CLI_USE_MSBUILD_SERVER=0 MSBUILDDISABLENODEREUSE=1 DOTNET_LTTNG=0
mkdir -p "$DOTNET_CLI_HOME"
exec "$DOTNET_ROOT/dotnet" "$@"
