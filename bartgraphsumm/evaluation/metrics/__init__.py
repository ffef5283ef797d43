"""Every metric. A new one is a file here that defines METRIC, and a line in the table."""

from bartgraphsumm.evaluation.metrics import abstractiveness, bertscore, faithfulness, judge, rouge, summac

# Signatures list the metrics in this order.
METRICS = (
    rouge.METRIC,
    bertscore.METRIC,
    summac.METRIC,
    faithfulness.METRIC,
    abstractiveness.METRIC,
    judge.METRIC,
)
