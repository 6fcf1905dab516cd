#!/usr/bin/env bash
# Runs a job on two hosts that share nothing but a folder and a network cable, kills it, and goes on.
# It must start in user, network, UTS and PID namespaces of its own, which are the first host.
# Usage: two_hosts.sh NOUGHTS_MPI JOB...
set -euo pipefail
mpi=$1
shift

hostname first
unshare --net --uts sleep infinity &
second=$!
until [[ $(readlink "/proc/$second/ns/net") != $(readlink /proc/self/ns/net) ]]; do sleep 0.01; done
on_second=(nsenter --target "$second" --net --uts)

ip link add cable type veth peer name cable netns "$second"
plug='ip link set lo up && ip link set cable up && ip address add dev cable'
bash -c "$plug 192.0.2.1/24"
"${on_second[@]}" bash -c "hostname second && $plug 192.0.2.2/24"

# This stands in for ssh, whose first argument is the host.
printf '#!/bin/sh\nshift\nexec %s sh -c "$*"\n' "${on_second[*]}" >login
chmod +x login

ranks() {
  timeout 120 mpirun --allow-run-as-root --host 192.0.2.1,192.0.2.2 -n 2 --bind-to none \
    --mca plm_rsh_agent "$PWD/login" --mca pml ob1 --mca btl self,tcp \
    --mca btl_tcp_if_include cable --mca oob_tcp_if_include cable \
    --mca mpi_yield_when_idle $(($(nproc) < 2)) --mca odls_base_sigkill_timeout 0 "$@"
}

ranks hostname | sort | xargs

# shellcheck disable=SC2016  # The ranks expand these.
ranks bash -c '[[ $OMPI_COMM_WORLD_RANK == 1 ]] && (
    until [[ -n $(find work -name "*.table" -size +1k) ]]; do sleep 0.005; done; kill -9 $$) &
  exec "$@"' - "$mpi" "$@" --work-dir work >/dev/null || echo killed

ranks "$mpi" "$@" --work-dir work --out result
awk '$1 == "cable:" && $2 > 1e7 { print "tiles went by cable" }' /proc/net/dev
