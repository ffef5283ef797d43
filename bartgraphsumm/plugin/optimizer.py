"""`--optimizer fused_adam`: PyTorch's one-kernel AdamW, with the flags of fairseq's `adam`."""

from collections.abc import Iterable
from typing import Any

import torch
from fairseq.optim import FairseqOptimizer, register_optimizer
from fairseq.optim.adam import Adam, FairseqAdam, FairseqAdamConfig


@register_optimizer("fused_adam", dataclass=FairseqAdamConfig)
class FusedAdam(FairseqOptimizer):
    optimizer_config = FairseqAdam.optimizer_config

    def __init__(self, cfg: Any, params: Iterable[torch.nn.Parameter]) -> None:
        super().__init__(cfg)
        params = list(params)
        # Under --memory-efficient-fp16 the fused kernel would keep its moments in float16 too, where they underflow.
        if any(parameter.itemsize < 4 for parameter in params):
            self._optimizer = Adam(params, **self.optimizer_config)
        else:
            self._optimizer = torch.optim.AdamW(params, **self.optimizer_config, fused=True)

    @property
    def supports_flat_params(self) -> bool:
        return True

    def load_state_dict(self, state_dict: dict[str, Any], optimizer_overrides: dict[str, Any] | None = None) -> None:
        # The stored run may have used the other of the two, whose groups lack this one's settings.
        groups = []
        for own, stored in zip(self.param_groups, state_dict["param_groups"], strict=True):
            groups.append({key: stored.get(key, default) for key, default in own.items()})
        super().load_state_dict(state_dict | {"param_groups": groups}, optimizer_overrides)
