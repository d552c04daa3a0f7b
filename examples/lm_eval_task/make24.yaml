# Usage: lm-eval run --include_path lm_eval_task --tasks make24 --model MODEL --log_samples -o out
task: make24
custom_dataset: !function puzzles.dataset
test_split: test
output_type: generate_until
doc_to_text: "{{prompt[0].content}}"
doc_to_target: solution
generation_kwargs:
  # lm-eval would otherwise stop at the first blank line, or after 256 tokens.
  until: []
  max_gen_toks: 4096
process_results: !function puzzles.score
metric_list:
  - metric: accuracy
    aggregation: mean
    higher_is_better: true
metadata:
  version: 1
