"""Training across a network: two namespaces, joined by a virtual cable, stand for two hosts."""

import os
import shutil
import subprocess

import pytest
from support import BIN, program, weights_in
from torch.testing import assert_close

ADDRESSES = ("10.77.0.1", "10.77.0.2")
# `run` starts one launcher, which starts torchrun on each host.
LAUNCHER = """#!/usr/bin/env bash
on() {{
  ip netns exec "$1" env GLOO_SOCKET_IFNAME=cable {torchrun} --nnodes=2 --node-rank="$2" \\
    --master-addr={first} --master-port=29500 --no-python "${{@:3}}"
}}
on {hosts[1]} 1 "$@" &
on {hosts[0]} 0 "$@" && wait $!
"""


def ip(*words):
    return subprocess.run(["ip", *words], capture_output=True, text=True, check=True).stdout


@pytest.fixture
def hosts():
    names = [f"bartgraphsumm-{os.getpid()}-{number}" for number in (0, 1)]
    if not shutil.which("ip") or subprocess.run(["ip", "netns", "add", names[0]], check=False).returncode:
        pytest.skip("network namespaces need iproute2 and root")
    try:
        ip("netns", "add", names[1])
        ip("link", "add", "cable", "netns", names[0], "type", "veth", "peer", "cable", "netns", names[1])
        for name, address in zip(names, ADDRESSES, strict=True):
            ip("-n", name, "address", "add", f"{address}/30", "dev", "cable")
            for device in ("lo", "cable"):
                ip("-n", name, "link", "set", device, "up")
        yield names
    finally:
        for name in names:
            subprocess.run(["ip", "netns", "delete", name], check=False)


@pytest.mark.slow
def test_two_hosts_train_to_the_weights_of_one_process(hosts, root, sample, tmp_path):
    launcher = tmp_path / "launch"
    launcher.write_text(LAUNCHER.format(hosts=hosts, first=ADDRESSES[0], torchrun=BIN / "torchrun"))
    launcher.chmod(0o755)
    exact = "train={dropout: 0, attention_dropout: 0, adam_eps: 1.0e-3}"
    batch = "train={batch_size: 2, update_freq: null, batches_per_update: 2, max_epoch: 0, max_update: 5}"
    run = "run", root / "configs/smoke.yaml", "--data", sample, exact, batch
    program("bartgraphsumm", *run, "--out", tmp_path / "one")
    program("bartgraphsumm", *run, "--out", tmp_path / "two", "train.processes=2", f"train.launcher=[{launcher}]")

    together, alone = (weights_in(tmp_path / out / "checkpoints") for out in ("two", "one"))
    assert_close(together, alone, atol=1e-5, rtol=0)
    sent = int(ip("netns", "exec", hosts[1], "cat", "/sys/class/net/cable/statistics/tx_bytes"))
    gradients = sum({weight.data_ptr(): weight.nbytes for weight in alone.values()}.values())
    assert sent > 4 * gradients
