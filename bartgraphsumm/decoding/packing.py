"""The decoder's weights in the form that a CPU multiplies fastest with a few rows at a time."""

from torch import Tensor, nn

from bartgraphsumm.model import kernels
from bartgraphsumm.model.decoder import Decoder

_TYPICAL_ROWS = 16


class PackedLinear(nn.Module):
    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        self._weight = kernels.onednn_pack(linear.weight.detach(), _TYPICAL_ROWS)
        self._bias = None if linear.bias is None else linear.bias.detach()

    def forward(self, states: Tensor) -> Tensor:
        return kernels.onednn_linear(states, self._weight, self._bias)


class Int8Linear(nn.Module):
    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        bias = None if linear.bias is None else linear.bias.detach().float()
        self._packed = kernels.int8_pack(linear.weight.detach().float(), bias)

    def forward(self, states: Tensor) -> Tensor:
        return kernels.int8_linear(states.float(), self._packed).to(states.dtype)


def pack(decoder: Decoder, kind: type[PackedLinear | Int8Linear]) -> None:
    """Replace the layers that run at every step. Those that read the source run once, on many rows."""
    for name, module in list(decoder.named_modules()):
        if isinstance(module, nn.Linear) and not name.endswith(("encoder_attn.k_proj", "encoder_attn.v_proj")):
            owner, _, attribute = name.rpartition(".")
            setattr(decoder.get_submodule(owner), attribute, kind(module))
