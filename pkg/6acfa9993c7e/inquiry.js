var v=e=>`
  const early = [], hold = (event) => (event.stopImmediatePropagation(), early.push(event.data));
  addEventListener("message", hold);
  import(${JSON.stringify(e.href)}).then(() => {
    removeEventListener("message", hold);
    for (const data of early) dispatchEvent(new MessageEvent("message", { data }));
  }, reportError);`;function f(e){let r=e.origin===origin?e:URL.createObjectURL(new Blob([v(e)],{type:"text/javascript"}));return new Worker(r,{type:"module"})}var i;function k(e,r,c){let d=JSON.stringify(r),o,n=!1,l=()=>{n=!0,o?.terminate()},s=t=>{n||(l(),c(t))},g=()=>{if(n||i?.key===d)return s(i?.dossier);let t=[];o=f(new URL("evidence-worker.js",import.meta.url)),o.onerror=()=>s(),o.onmessage=({data:{read:m,day:p,outline:a,settled:u}})=>{if(!n){if(m)return c(m);if(p)return t.push(p);u&&r.logs.length>1&&(i={key:d,dossier:{outline:a,days:t}}),s(a&&{outline:a,days:t})}},o.postMessage({module:e,brief:r})};return Promise.resolve().then(g).catch(t=>{console.error(t),s()}),l}export{k as inquire};
