from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from torch.backends.cuda import cudnn_sdp_enabled, enable_cudnn_sdp

from bartgraphsumm.model.cudnn_guard import without_cudnn_attention


def test_a_thread_that_leaves_first_does_not_let_cudnn_in_for_another():
    has_entered, other_has_left = Event(), Event()

    def attend():
        with without_cudnn_attention:
            has_entered.set()
            other_has_left.wait()
            return cudnn_sdp_enabled()

    with ThreadPoolExecutor(1) as pool:
        with without_cudnn_attention:
            allowed = pool.submit(attend)
            has_entered.wait()
        other_has_left.set()
    assert (allowed.result(), cudnn_sdp_enabled()) == (False, True)


@pytest.mark.parametrize("chosen", [False, True])
def test_the_users_own_setting_comes_back_also_after_an_error(chosen):
    enable_cudnn_sdp(chosen)
    with pytest.raises(ZeroDivisionError):
        without_cudnn_attention(divmod)(1, 0)
    found = cudnn_sdp_enabled()
    enable_cudnn_sdp(True)
    assert found == chosen


def test_attention_is_called_in_no_other_place(root):
    sources = (root / "bartgraphsumm").rglob("*.py")
    callers = {path.name for path in sources if ".scaled_dot_product_attention(" in path.read_text()}
    assert callers == {"operations.py", "modeling_bartgraphsumm.py"}
