{# For the home page, which fetches the one for its reader. #}
{% from "parts/moves.html" import moves %}
{% set html %}<h2>Your next move, <a href="{{ at.fighter(career.id) }}"><bdi>{{ career.name }}</bdi></a></h2>{{ moves("", career.id) }}{% endset %}
window.fightcardNext = {{ html|league_words|tojson }};
