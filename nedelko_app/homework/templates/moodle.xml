<?xml version="1.0" encoding="UTF-8"?>
<quiz>
{% for problems in categories %}
{% set title = say(problems[0].task.title) %}
  <question type="category">
    {# The questions that follow go into this category. A single slash parts its path. #}
    <category><text><![CDATA[Nedelko {{ homework.code }}/{{ "%02d" % problems[0].number }}. {{ title.replace("/", "//") | safe }}]]></text></category>
    <info format="plain_text"><text><![CDATA[{{ say(stamp(homework)) }}]]></text></info>
  </question>
{% for problem in problems %}
  <question type="numerical">
    <name><text><![CDATA[{{ title | safe }} ({{ "%03d" % problem.variant }})]]></text></name>
    {% for part in parts_of(homework, problem) %}
    <{{ part.tag }} format="html">
      <text><![CDATA[{{ part.html }}]]></text>
      {% for name, content in part.files.items() %}
      <file name="{{ name }}" path="/" encoding="base64">{{ content | base64 }}</file>
      {% endfor %}
    </{{ part.tag }}>
    {% endfor %}
    <defaultgrade>1</defaultgrade>
    <answer fraction="100">
      <text>{{ problem.task.answer_text }}</text>
      <tolerance>{{ problem.task.tolerance_text }}</tolerance>
    </answer>
    <unitgradingtype>0</unitgradingtype>
    {# qtype_numerical::UNITNONE #}
    <showunits>3</showunits>
  </question>
{% endfor %}
{% endfor %}
</quiz>
